from typing import get_args

import pytest
import regex

from sitegen.chapters.cues import KINDS, find_cues
from sitegen.keywords.forms import keyed_lists
from sitegen.summary.cues import Kind, has_cue
from sitegen.text.lexicon import Lexicon, everywhere, languages, lexicon
from sitegen.text.words import fold


@pytest.mark.parametrize("language", languages())
def test_all_of_a_language_file_can_take_effect(language):
    known = lexicon(language)
    assert known.chapter_cues.keys() <= set(KINDS)
    assert known.summary.keys() <= set(get_args(Kind))
    titles = known.titles
    words = [*titles.links, *titles.vague, *titles.signposts, *titles.empty_actions, *titles.articles]
    assert [word for word in words if word != fold(word)] == []
    # Each pattern compiles, and none has an empty branch that would match every sentence.
    assert not find_cues([""], language).any()
    assert not any(has_cue("", kind, language) for kind in get_args(Kind))
    lists = keyed_lists(language)
    assert not any(
        regex.search(pattern, "") for pattern in (lists.defined_before, lists.defined_after, lists.announces)
    )


def test_a_language_without_a_file_has_empty_lists():
    assert lexicon("fi") == Lexicon()
    assert find_cues(["Okay, now we move on."], "fi").sum() == 0


def test_words_on_slides_are_gathered_from_every_language():
    assert {"slide", "folie"} <= set(everywhere().pages)
