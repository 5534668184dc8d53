"""MMToC's cost (Biswas, Gandhi and Deshmukh, 2015, section 6).

A boundary costs αC - (1 - α)D, where C is the share of saliency that its two segments have in common and D
the share they do not. C + D is always 2, so the cost is C - 2(1 - α): α is a price for each boundary.
"""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from sitegen.chapters.mmtoc.program import Costs, partition_of_size, segment_lengths, too_short
from sitegen.chapters.mmtoc.saliency import SalientWords
from sitegen.chapters.series import Floats
from sitegen.chapters.transcript import Transcript
from sitegen.model import Slide

_REACH = 100  # The paper's longest segment, in candidates.
_CANDIDATES_A_CHAPTER = 60
_MOST_CANDIDATES = 3000


def mmtoc_boundaries(
    transcript: Transcript, slides: Sequence[Slide], words: SalientWords, chapters: float
) -> list[float]:
    """MMToC's chapter starts, with its α set between 0 and 1 so as to give about `chapters` chapters."""
    points, costs = mmtoc_costs(transcript, slides, words, chapters)
    return [float(points[at]) for at in partition_of_size(costs, chapters - 1, price_of(0), price_of(1))]


def mmtoc_costs(
    transcript: Transcript, slides: Sequence[Slide], words: SalientWords, chapters: float
) -> tuple[Floats, Costs]:
    points = candidate_points(transcript, slides, chapters)
    lengths = segment_lengths(points, _REACH)
    return points, Costs(
        too_short(lengths, transcript.duration / chapters), common_saliency(words, points, _REACH)
    )


def price_of(alpha: float) -> float:
    return -2 * (1 - alpha)


def candidate_points(transcript: Transcript, slides: Sequence[Slide], chapters: float) -> Floats:
    """The lecture's ends, and each new slide's nearest sentence start, or else every sentence start."""
    times = [slide.start for slide in slides[1:] if slide.repeats is None]
    if transcript.sentences:
        times = [transcript.starts[transcript.nearest(time)] for time in times] or list(transcript.starts)
    inner = np.unique([time for time in times if 0 < time < transcript.duration])
    most = min(_CANDIDATES_A_CHAPTER * chapters, _MOST_CANDIDATES)
    if len(inner) > most:
        inner = inner[np.linspace(0, len(inner) - 1, int(most)).astype(int)]
    return np.concatenate([[0.0], inner, [transcript.duration]])


def common_saliency(words: SalientWords, points: Floats, reach: int) -> list[Floats]:
    """MMToC's cost C: the saliency that two segments share, for each pair that meets at an inner point."""
    saliency, present = _by_step(words, points)
    tables: list[Floats] = []
    for point in range(1, len(points) - 1):
        near = slice(max(0, point - reach), point + reach)
        columns, middle = np.unique(saliency[near].indices), point - near.start
        (left, right), (in_left, in_right) = (
            (np.maximum.accumulate(block[:middle][::-1]), np.maximum.accumulate(block[middle:]))
            for block in (saliency[near][:, columns].toarray(), present[near][:, columns].toarray())
        )
        tables.append(_share(left, in_right) + _share(right, in_left).T)
    return tables


def _share(saliency: Floats, present: Floats) -> Floats:
    """A segment with no words has nothing of its own, so all of it counts as common."""
    totals = saliency.sum(axis=1, keepdims=True)
    return np.where(totals > 0, saliency @ present.T / np.maximum(totals, 1e-9), 1).astype(np.float32)


def _by_step(words: SalientWords, points: Floats) -> tuple[sparse.csr_array, sparse.csr_array]:
    """For each step between points and each word: its saliency, and whether it or a synonym is there."""
    related: dict[str, set[str]] = {word: {word} for _, word, _ in words.uses}
    for word, group in words.synonyms.items():
        for other in related.keys() & group:
            related[word].add(other)
            related[other].add(word)
    columns = {word: at for at, word in enumerate(related)}
    steps = np.searchsorted(points[1:-1], [time for time, _, _ in words.uses], side="right")
    saliency: dict[tuple[int, int], float] = {}
    present: dict[tuple[int, int], float] = {}
    for step, (_, word, weight) in zip(steps.tolist(), words.uses, strict=True):
        saliency[step, columns[word]] = max(weight, saliency.get((step, columns[word]), 0.0))
        present.update({(step, columns[other]): 1.0 for other in related[word]})

    def matrix(cells: dict[tuple[int, int], float]) -> sparse.csr_array:
        places = np.array(list(cells), dtype=np.intp).reshape(-1, 2)
        values = np.array(list(cells.values()), dtype=np.float32)
        return sparse.csr_array((values, (places[:, 0], places[:, 1])), shape=(len(points) - 1, len(columns)))

    return matrix(saliency), matrix(present)
