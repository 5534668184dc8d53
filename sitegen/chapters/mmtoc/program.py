"""MMToC's dynamic program, made exact.

A boundary's cost depends on the segments on both sides of it, so the state is the whole last segment. The
paper's recurrence keeps one predecessor for each point, and can miss the cheapest partition.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sitegen.chapters.series import Floats

SHORTEST = 20.0  # Seconds.
_SHORTEST_SHARE = 0.15  # Of the mean chapter.
_FORBIDDEN = 1e4  # Finite, so that some partition always exists.
_BISECTIONS = 14


@dataclass(frozen=True)
class Costs:
    """What a partition of the points 0 to n costs. The first and last points are the lecture's ends."""

    segments: Floats  # [i, k]: the segment from point i to point i + k + 1. Its width limits the length.
    boundaries: Sequence[Floats]  # [i - 1][j, k]: point i, between segments of j + 1 and k + 1 steps.


def segment_lengths(points: Floats, reach: int) -> Floats:
    """In seconds, laid out as Costs.segments."""
    last = len(points) - 1
    ends = np.minimum(np.arange(last)[:, None] + 1 + np.arange(min(reach, last)), last)
    return np.asarray(points[ends] - points[:-1, None])


def too_short(lengths: Floats, mean_length: float) -> Floats:
    return np.where(lengths < max(SHORTEST, _SHORTEST_SHARE * mean_length), _FORBIDDEN, 0.0)


def cheapest_partition(costs: Costs, price: float = 0.0) -> list[int]:
    """The inner points of the cheapest partition, when each of them also costs `price`."""
    last, reach = costs.segments.shape
    # Both are indexed by a segment's end and its steps less one.
    best = np.full((last + 1, reach), np.inf)
    before = np.zeros((last + 1, reach), dtype=np.intp)
    steps = np.arange(min(reach, last))
    best[steps + 1, steps] = costs.segments[0, steps]
    for point, table in enumerate(costs.boundaries, start=1):
        totals = best[point, : table.shape[0], None] + table
        steps = np.arange(table.shape[1])
        choice = totals.argmin(axis=0)
        best[point + steps + 1, steps] = totals[choice, steps] + costs.segments[point, steps] + price
        before[point + steps + 1, steps] = choice

    points = []
    point, step = last, int(best[last].argmin())
    while point - step - 1 > 0:
        point, step = point - step - 1, int(before[point, step])
        points.append(point)
    return points[::-1]


def partition_of_size(costs: Costs, size: float, lowest: float, highest: float) -> list[int]:
    """The cheapest partition at the price, in the given range, that comes nearest to `size` inner points."""
    found = []
    for _ in range(_BISECTIONS):
        price = (lowest + highest) / 2
        found.append(cheapest_partition(costs, price))
        if abs(len(found[-1]) - size) <= 0.5:
            break
        lowest, highest = (price, highest) if len(found[-1]) > size else (lowest, price)
    return min(found, key=lambda points: abs(len(points) - size))
