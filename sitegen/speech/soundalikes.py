"""Finding the places in a transcript where a term may have been misheard."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from sitegen.model import Word
from sitegen.speech.spelling import letters, runs
from sitegen.speech.terms import Term
from sitegen.text.words import stem

SURE = 0.9  # A recogniser this sure of its words leaves a rival too little probability to matter.
ALIKE = 0.7  # How alike a term of full weight must sound; lighter ones must come closer.
MOST_RIVALS = 2

# Spellings of one sound, and sounds that recognisers confuse, in languages written in Latin letters.
_SAME_SOUND = [
    (re.compile(pattern), sound)
    for pattern, sound in (
        ("ph|v", "f"),
        ("sch|sh|ch|ti(?=on)|j", "S"),
        ("c(?=[eiy])|z", "s"),
        ("x", "ks"),
        ("qu", "kw"),
        ("[cqg]", "k"),
        ("d", "t"),
        ("b", "p"),
        ("m", "n"),
        ("(?<=.)h", ""),
        ("[aeiouy]+", "a"),
        (r"(.)\1+", r"\1"),
    )
]


@dataclass(frozen=True, slots=True)
class Site:
    """Words `first` up to `last`, and the terms that sound like them."""

    first: int
    last: int
    terms: tuple[Term, ...]


@dataclass(frozen=True, slots=True)
class _Match:
    first: int
    last: int
    term: Term
    likeness: float


@lru_cache(maxsize=50_000)
def _spelling_and_sound(text: str) -> tuple[str, str]:
    from anyascii import anyascii

    sound = spelling = letters(anyascii(letters(text)))
    for pattern, same in _SAME_SOUND:
        sound = pattern.sub(same, sound)
    return spelling, sound


def likeness(heard: Sequence[str], terms: Sequence[str]) -> np.ndarray:
    """From 0 to 1, with a row for each of `heard`: the mean of likeness in letters and in sounds."""
    left, right = (list(zip(*map(_spelling_and_sound, texts), strict=True)) for texts in (heard, terms))
    spelling, sound = (
        cdist(a, b, scorer=Indel.normalized_similarity) for a, b in zip(left, right, strict=True)
    )
    return np.asarray((spelling + sound) / 2)


def find_sites(words: Sequence[Word], terms: Sequence[Term], language: str) -> list[Site]:
    """The places in one passage. A term affects only the places that sound like it."""
    matches = sorted(
        _matches(words, terms, language), key=lambda match: (-match.likeness, match.last - match.first)
    )
    chosen: list[_Match] = []
    for match in matches:
        rivals = [other for other in chosen if other.first < match.last and match.first < other.last]
        if len(rivals) < MOST_RIVALS and all(other.term != match.term for other in rivals):
            chosen.append(match)
    spans = sorted({(match.first, match.last) for match in chosen})
    return [Site(*span, tuple(m.term for m in chosen if (m.first, m.last) == span)) for span in spans]


def _matches(words: Sequence[Word], terms: Sequence[Term], language: str) -> Iterator[_Match]:
    if not terms or not (spans := list(runs(words, language))):
        return
    heard = ["".join(word.text for word in words[first:last]) for first, last in spans]
    alike = likeness(heard, [term.text for term in terms])
    known = {letters(term.text) for term in terms}
    is_term = [letters(word.text) in known for word in words]
    for row, column in zip(*np.nonzero(alike >= ALIKE), strict=True):
        (first, last), term = spans[row], terms[column]
        run = words[first:last]
        same_letters = letters(heard[row]) == letters(term.text)
        if same_letters and len(run) <= len(re.split(r"[\s-]", term.text)):
            yield _Match(first, last, term, 2.0)  # Already right: keeps the term from its neighbours.
            continue
        if not same_letters:
            if np.prod([word.confidence for word in run]) > SURE or (
                any(is_term[first:last]) and " " not in term.text
            ):
                continue
            if stem(letters(heard[row]), language) == stem(letters(term.text), language):
                continue
        weight = term.weight_at((run[0].start, run[-1].end))
        if alike[row, column] >= ALIKE + 0.3 * (1 - weight):
            yield _Match(first, last, term, float(alike[row, column]))
