"""Scoring a transcript against a reference, after Whisper's English normaliser."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache

import jiwer
from whisper_normalizer.english import EnglishTextNormalizer
from wordfreq import zipf_frequency

RARE = 3.6
_normaliser = cache(EnglishTextNormalizer)


def normalise(text: str) -> list[str]:
    return _normaliser()(text).split()


def word_error_rate(reference: str, transcript: str) -> float:
    return score(reference, transcript).error_rate


def rare_words(text: str) -> set[str]:
    return {word for word in normalise(text) if word.isalpha() and zipf_frequency(word, "en") < RARE}


@dataclass(frozen=True)
class Score:
    """Counts, which add up over recordings. A term is found only where the alignment puts it."""

    words: int = 0
    errors: int = 0
    terms_said: int = 0
    terms_written: int = 0
    terms_found: int = 0
    other_errors: int = 0  # All but the reference's terms that were replaced or left out.

    def __add__(self, other: "Score") -> "Score":
        return Score(*(a + b for a, b in zip(vars(self).values(), vars(other).values(), strict=True)))

    @property
    def error_rate(self) -> float:
        return self.errors / self.words

    @property
    def other_error_rate(self) -> float:
        return self.other_errors / (self.words - self.terms_said)

    @property
    def recall(self) -> float:
        return self.terms_found / max(self.terms_said, 1)

    @property
    def precision(self) -> float:
        return self.terms_found / max(self.terms_written, 1)


def score(reference: str, transcript: str, terms: Collection[str] = ()) -> Score:
    said, written = normalise(reference), normalise(transcript)
    aligned = jiwer.process_words(" ".join(said), " ".join(written))
    errors = aligned.substitutions + aligned.deletions + aligned.insertions
    found = sum(
        word in terms
        for chunk in aligned.alignments[0]
        if chunk.type == "equal"
        for word in said[chunk.ref_start_idx : chunk.ref_end_idx]
    )
    terms_said = sum(word in terms for word in said)
    terms_written = sum(word in terms for word in written)
    return Score(len(said), errors, terms_said, terms_written, found, errors - (terms_said - found))


def second_half(reference: str, transcript: str) -> tuple[str, str]:
    """Both texts from the first place past the reference's middle where they agree."""
    said, written = normalise(reference), normalise(transcript)
    chunks = jiwer.process_words(" ".join(said), " ".join(written)).alignments[0]
    cut = next(chunk for chunk in chunks if chunk.type == "equal" and chunk.ref_start_idx >= len(said) / 2)
    return " ".join(said[cut.ref_start_idx :]), " ".join(written[cut.hyp_start_idx :])
