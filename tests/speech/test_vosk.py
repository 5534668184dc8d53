"""Vosk, on the one real model that installs from a package index: a small Korean one."""

import json
import shutil
from pathlib import Path

import pytest
import vosk

from sitegen.config import SpeechSettings
from sitegen.errors import UsageError
from sitegen.model import Sound
from sitegen.speech.engine import engine_for
from sitegen.speech.recognise import adapt
from sitegen.speech.spelling import joined
from sitegen.speech.terms import gather_terms
from sitegen.speech.vosk.model import language_of, model_folder
from tests.recordings import recording
from tests.speech.hearing import KOREAN, VOSK_MODEL, hear


def test_alpha_turns_a_missed_keyword_into_a_hit(runner):
    heard = hear(KOREAN, runner, "ko", settings=SpeechSettings(engine="vosk", model=VOSK_MODEL))
    source = recording(KOREAN)

    def words(keyword, alpha):
        engine = engine_for(SpeechSettings(engine="vosk", model=VOSK_MODEL))
        return adapt(
            source, Sound(0), heard, gather_terms([keyword], "", (), (), "ko"), engine, alpha, runner
        )

    assert "나무" not in joined(words("나무", 1))
    trees = words("나무", 5)[0]
    assert trees.text == " 나무"
    assert 0 <= trees.start < trees.end < 0.7
    assert 0 < trees.confidence < 0.5
    assert words("컴퓨터", 20) == heard.words


def test_a_folder_that_is_no_model(tmp_path, runner):
    with pytest.raises(UsageError, match="not a Vosk model"):
        hear(KOREAN, runner, "ko", settings=SpeechSettings(engine="vosk", model=str(tmp_path)))


def test_a_model_by_name_or_language_arrives_whole_or_not_at_all(tmp_path, serve_folder, monkeypatch):
    name = "vosk-model-small-en-us-9.9"
    (tmp_path / "host" / name / "am").mkdir(parents=True)
    archive = Path(shutil.make_archive(tmp_path / "host" / name, "zip", tmp_path / "host", name))
    listed = [{"name": name, "lang": "en-us", "type": "small", "obsolete": "false"}]
    (tmp_path / "host/list.json").write_text(json.dumps(listed))
    address = serve_folder(tmp_path / "host")
    monkeypatch.setattr(vosk, "MODEL_PRE_URL", address)
    monkeypatch.setattr(vosk, "MODEL_LIST_URL", f"{address}list.json")
    monkeypatch.setenv("SITEGEN_MODELS", str(tmp_path / "models"))

    whole = archive.read_bytes()
    archive.write_bytes(whole[:100])
    with pytest.raises(UsageError, match="cannot download the Vosk model"):
        model_folder(name, "en")
    archive.write_bytes(whole)
    assert (model_folder(name, "en") / "am").is_dir()
    assert (model_folder("", "en") / "am").is_dir()
    archive.unlink()
    assert (model_folder(name, "en") / "am").is_dir()
    with pytest.raises(UsageError, match="no small model for the language 'fi'"):
        model_folder("", "fi")


@pytest.mark.parametrize(
    ("name", "language"),
    [("vosk-model-small-en-us-0.15", "en"), ("/models/vosk-model-cn-0.22", "zh"), ("/models/mine", "")],
)
def test_a_models_name_gives_its_language(name, language):
    assert language_of(name) == language
