"""Whisper gives "pre" and "-lecture" as two words. The author, and a caption file, have one."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from sitegen.course.corrections.anchors import text_of
from sitegen.editor.snapshot import Place
from sitegen.model import Sentence, Word
from sitegen.text.breaks import UNSPACED

_APART = re.compile(rf"[\s{UNSPACED}]")


def whole_words(
    sentences: Sequence[Sentence], doubts: Iterable[Place]
) -> tuple[tuple[Sentence, ...], tuple[Place, ...]]:
    """The sentences with such pieces joined, and the doubtful places widened to match."""
    pieces = [word for sentence in sentences for word in sentence.words]
    joined = []
    word_of: list[int] = []  # For each piece.
    openings: list[int] = []  # For each word, its first piece.
    for sentence in sentences:
        words: list[Word] = []
        for piece in sentence.words:
            if words and not (_APART.match(piece.text) or _APART.search(words[-1].text.lstrip())):
                words[-1] = replace(words[-1], end=piece.end, text=words[-1].text + piece.text)
            else:
                words.append(piece)
                openings.append(len(word_of))
            word_of.append(len(openings) - 1)
        joined.append(replace(sentence, words=tuple(words)))
    openings.append(len(pieces))
    places: list[Place] = []
    for doubt in doubts:
        first, last = word_of[doubt.first], word_of[doubt.last - 1] + 1
        before, after = (
            text_of(pieces[openings[first] : doubt.first]),
            text_of(pieces[doubt.last : openings[last]]),
        )
        if not places or places[-1].last <= first:
            places.append(
                Place(first, last, doubt.score, tuple(before + each + after for each in doubt.readings))
            )
    return tuple(joined), tuple(places)
