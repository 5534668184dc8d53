from pathlib import Path

import pytest
from babel import Locale

from sitegen.text.language import detect_language, is_right_to_left, language_code

CAPTIONS = Path(__file__).parents[1] / "captions"


@pytest.mark.parametrize(
    ("tags", "code"),
    [
        (["en", "eng", "en-GB", "en_US", "EN", " English "], "en"),
        (["de", "ger", "deu", "German", "Deutsch"], "de"),
        (["zh-Hant", "cmn", "chi"], "zh"),
        (["iw", "heb"], "he"),
        (["nb", "no"], "no"),
        (["tl", "fil"], "tl"),
        (["日本語", "jpn"], "ja"),
    ],
)
def test_every_way_to_name_a_language_gives_its_code(tags, code):
    assert {language_code(tag) for tag in tags} == {code}


@pytest.mark.parametrize("code", ["ar", "es", "fr", "hi", "ko", "pt", "sw", "uk"])
def test_names_agree_with_cldr(code):
    assert {language_code(Locale(reader).languages[code]) for reader in ("en", code)} == {code}


@pytest.mark.parametrize("tag", ["", "und", "transcript", "final", "auto", "jp", "v2", "en/../x"])
def test_other_words_are_not_languages(tag):
    with pytest.raises(ValueError, match="not a language"):
        language_code(tag)


@pytest.mark.parametrize("language", ["de", "es", "hi", "ja"])
def test_a_greeting_in_english_does_not_decide_the_language(language):
    lines = (CAPTIONS / f"{language}.vtt").read_text(encoding="utf-8").splitlines()
    speech = " ".join(line for line in lines if "-->" not in line)
    assert detect_language("Hello everyone, and welcome to the course. " * 3 + speech) == language


def test_text_without_letters_has_no_language():
    assert detect_language("♪ 12:30 …") == ""


def test_direction():
    assert [is_right_to_left(code) for code in ("ar", "he", "en", "hi")] == [True, True, False, False]
