"""Phrases by which speakers steer a talk.

Each kind has a pattern for each language, so what the model learns about a kind in English carries over.
"""

import re
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from sitegen.text.lexicon import NEVER, lexicon
from sitegen.text.words import fold

KINDS = (
    "reset", "now", "moving on", "next item", "intent", "announcement", "closing", "checking", "carrying on",
    "naming", "question",
)  # fmt: skip
_QUESTION = r"[?？؟]\W*$|[すん]か。?$"


def find_cues(texts: Sequence[str], language: str) -> NDArray[np.float32]:
    """Whether each text holds each of `KINDS`."""
    patterns = _compiled(language)
    rows = [[bool(pattern.search(text)) for pattern in patterns] for text in map(fold, texts)]
    return np.array(rows, dtype=np.float32).reshape(len(texts), len(KINDS))


@cache
def _compiled(language: str) -> list[re.Pattern[str]]:
    known = lexicon(language)
    patterns = {"question": _QUESTION, **known.chapter_cues}
    return [
        re.compile(re.sub(r"<(\w+)>", lambda name: known.cue_parts[name[1]], patterns.get(kind, NEVER)))
        for kind in KINDS
    ]
