"""The upper level of a long lecture's table of contents."""

import math
from collections.abc import Sequence

import numpy as np

from sitegen.chapters.boundaries.methods import unevenness
from sitegen.chapters.material import Material
from sitegen.chapters.mmtoc.cost import common_saliency
from sitegen.chapters.mmtoc.program import Costs, partition_of_size, segment_lengths

LONG_LECTURE = 45 * 60.0
_FEWEST_CHAPTERS = 10
_REACH = 30


def part_openers(material: Material, starts: Sequence[float], marked: Sequence[int]) -> list[int]:
    """The chapters that open a part; none in a short lecture. `marked` open the author's sections."""
    duration = material.transcript.duration
    if duration < LONG_LECTURE or len(starts) < _FEWEST_CHAPTERS:
        return []
    authors = sorted({0, *marked})
    if len(marked) > 1 and len(starts) >= 2 * len(authors):
        return authors
    parts = max(round(len(starts) ** 0.5), math.ceil(2 * len(starts) / _REACH))
    points = np.array([*starts, duration])
    # Short stretches share few words by chance, so only a steep cost keeps the parts alike in length.
    segments = 3 * unevenness(segment_lengths(points, _REACH), duration / parts, leeway=1.3)
    segments[:, 0] += 10  # A part holds at least two chapters.
    common = common_saliency(material.salient_words, points, _REACH)
    # A part is cheaper to open where the author opened a section.
    costs = Costs(segments, [table - 1 if at in marked else table for at, table in enumerate(common, 1)])
    found = partition_of_size(costs, parts - 1, -3, 3)
    return [0, *found] if found else []
