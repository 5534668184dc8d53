"""Phrases by which a speaker marks a sentence as central, as an aside, or as leaning on the one before."""

from functools import cache
from typing import Literal

import regex

from sitegen.text.lexicon import NEVER, lexicon

Kind = Literal["central", "aside", "dependent"]


def has_cue(text: str, kind: Kind, language: str) -> bool:
    return _pattern(kind, language).search(text.replace("’", "'")) is not None


@cache
def _pattern(kind: Kind, language: str) -> regex.Pattern[str]:
    return regex.compile(lexicon(language).summary.get(kind, NEVER), regex.IGNORECASE)
