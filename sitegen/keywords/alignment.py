"""Align each slide's keywords to the sentences that say them, by dynamic time warping."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import accumulate

from rapidfuzz import fuzz

from sitegen.keywords.lines import KeyedLine, Mention
from sitegen.model import Slide

_LEAD = 10.0  # Seconds: lecturers start on a slide before they show it, and finish after.
_MISHEARD = 82  # How alike, out of 100, a run of recognised words must be to count as the term.


def align_slide_terms(
    mentions: Mapping[str, Sequence[Mention]], lines: Sequence[KeyedLine], slides: Sequence[Slide]
) -> dict[Mention, KeyedLine]:
    """The sentence that goes with each mention on a slide, where one does."""
    speech = sorted((line for line in lines if line.slide is None), key=lambda line: line.time)
    times = [line.time for line in speech]
    order = {line: place for place, line in enumerate(lines)}
    shown = defaultdict(list)
    for key, found in mentions.items():
        for mention in found:
            if mention.line.slide is not None:
                shown[mention.line.slide].append((key, mention))
    aligned = {}
    for number, terms in shown.items():
        slide = slides[number]
        terms.sort(key=lambda term: (order[term[1].line], term[1].first))
        said = speech[bisect_left(times, slide.start - _LEAD) : bisect_right(times, slide.end + _LEAD / 2)]
        if not said:
            continue
        spoken = {key: {mention.line for mention in mentions[key]} for key, _ in terms}
        likeness = [
            [1.0 if line in spoken[key] else _likeness(mention, line) for line in said]
            for key, mention in terms
        ]
        for (_, mention), row, column in zip(terms, likeness, warp(likeness), strict=True):
            if row[column]:
                aligned[mention] = said[column]
    return aligned


def _likeness(term: Mention, sentence: KeyedLine) -> float:
    """Partial credit for a term that is misheard, or said with its words apart."""
    if all(key in sentence.keys for key in term.keys):
        return 0.7
    key, heard = "".join(term.keys), "".join(sentence.keys)
    return (
        0.5 if 7 <= len(key) <= len(heard) and fuzz.partial_ratio(key, heard, score_cutoff=_MISHEARD) else 0.0
    )


def warp(likeness: Sequence[Sequence[float]]) -> list[int]:
    """A column for each row, never going back, with the greatest total; the earliest on a tie."""
    totals: list[list[float]] = []
    best_before = [0.0] * len(likeness[0])
    for row in likeness:
        totals.append([before + value for before, value in zip(best_before, row, strict=True)])
        best_before = list(accumulate(totals[-1], max))
    path = [len(best_before) - 1]
    for row in reversed(totals):
        path.append(max(range(path[-1] + 1), key=row.__getitem__))
    return path[:0:-1]
