"""A lecture's sentences, tagged and stemmed once for everything that reads them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from sitegen.model import Sentence
from sitegen.text.phrases import CONTENT
from sitegen.text.tagger import Token, tag
from sitegen.text.words import stem


@dataclass(frozen=True)
class StemmedLine:
    """A sentence, or a line of a slide."""

    text: str
    tokens: tuple[Token, ...]
    stems: tuple[str, ...]  # One for each token.

    @property
    def content(self) -> list[str | None]:
        """The stems of nouns and adjectives, with None in the place of every other word."""
        return [
            root if token.tag in CONTENT else None
            for token, root in zip(self.tokens, self.stems, strict=True)
        ]


def read_line(text: str, language: str) -> StemmedLine:
    tokens = tag(text, language)
    return StemmedLine(text, tokens, tuple(stem(token.text, language) for token in tokens))


@dataclass(frozen=True)
class Transcript:
    sentences: Sequence[Sentence]
    duration: float
    language: str

    @cached_property
    def texts(self) -> list[str]:
        return [sentence.text for sentence in self.sentences]

    @cached_property
    def lines(self) -> list[StemmedLine]:
        return [read_line(sentence.text, self.language) for sentence in self.sentences]

    @cached_property
    def starts(self) -> NDArray[np.float64]:
        return np.maximum.accumulate(np.array([sentence.start for sentence in self.sentences], dtype=float))

    @cached_property
    def ends(self) -> NDArray[np.float64]:
        return np.maximum(self.starts, [sentence.end for sentence in self.sentences])

    def between(self, start: float, end: float) -> range:
        """The sentences that are mostly spoken in a stretch of time."""
        return range(*np.searchsorted(self._middles, [start, end]))

    def nearest(self, time: float) -> int:
        return int(np.abs(self.starts - time).argmin())

    @cached_property
    def _middles(self) -> NDArray[np.float64]:
        return np.maximum.accumulate((self.starts + self.ends) / 2)
