"""How found chapters are scored against marked ones."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from statistics import fmean

import numpy as np
from rouge_score.rouge_scorer import RougeScorer
from rouge_score.tokenizers import DefaultTokenizer

IGNORED_OPENING = 15.0
_CLIP = 60.0


def marks(starts: Iterable[float]) -> list[float]:
    return sorted(start for start in starts if start >= IGNORED_OPENING)


def boundary_f1(found: Iterable[float], true: Iterable[float], tolerance: float = 10.0) -> float:
    """Marks match one to one. On a line, taking the earliest pair each time matches the most."""
    found, true = marks(found), marks(true)
    matches = ours = theirs = 0
    while ours < len(found) and theirs < len(true):
        if abs(found[ours] - true[theirs]) <= tolerance:
            matches, ours, theirs = matches + 1, ours + 1, theirs + 1
        elif found[ours] < true[theirs]:
            ours += 1
        else:
            theirs += 1
    return _f1(matches, len(found), len(true))


def pk(found: Iterable[float], true: Iterable[float], duration: float) -> float:
    """How often the two disagree on whether moments half a mean chapter apart share a chapter."""
    found, true = marks(found), marks(true)
    window = duration / (len(true) + 1) / 2
    seconds = np.arange(0, duration - window)
    ours, theirs = (
        np.searchsorted(starts, seconds) == np.searchsorted(starts, seconds + window)
        for starts in (found, true)
    )
    return float(np.mean(ours != theirs))


def balanced_f1(found: Iterable[float], true: Iterable[float], duration: float) -> float:
    """The mean F1 of two classes of one-minute clips: those with a boundary and those without."""
    clips = set(range(int(np.ceil(duration / _CLIP))))
    ours, theirs = ({int(start // _CLIP) for start in marks(starts)} for starts in (found, true))
    return fmean(_f1(len(a & b), len(a), len(b)) for a, b in ((ours, theirs), (clips - ours, clips - theirs)))


def by_source(scores: Sequence[tuple[str, float]]) -> dict[str, float]:
    """The mean over each source's lectures."""
    grouped = defaultdict(list)
    for source, score in scores:
        grouped[source].append(score)
    return {source: fmean(values) for source, values in grouped.items()}


def _f1(matches: int, found: int, true: int) -> float:
    return 2 * matches / (found + true) if found + true else 1.0


def rouge_1(found: str, true: str, stemmed: bool = True) -> float:
    return _rouge(stemmed).score(true, found)["rouge1"].fmeasure


@cache
def _rouge(stemmed: bool) -> RougeScorer:
    return RougeScorer(["rouge1"], tokenizer=DefaultTokenizer(use_stemmer=stemmed))
