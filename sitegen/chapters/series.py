"""Arithmetic on one value for each sentence."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]
Features = dict[str, Floats]


def standardised(values: Floats) -> Floats:
    return np.asarray((values - values.mean()) / (values.std() + 1e-6))


def shifted(values: Floats, steps: int) -> Floats:
    """For each place, the value `steps` later; zero past the ends."""
    margin = abs(steps)
    padded = np.pad(values, [(margin, margin)] + [(0, 0)] * (values.ndim - 1))
    return padded[margin + steps : margin + steps + len(values)]


def sum_around(values: Floats, times: Floats, first: float, last: float) -> Floats:
    """For each time t, the sum of the values from t + first up to, and without, t + last."""
    sums = np.concatenate([[0.0], np.cumsum(values, dtype=float)])
    return np.asarray(
        sums[np.searchsorted(times, times + last)] - sums[np.searchsorted(times, times + first)]
    )


def mean_around(values: Floats, times: Floats, first: float, last: float) -> Floats:
    counts = sum_around(np.ones(len(times)), times, first, last)
    return sum_around(values, times, first, last) / np.maximum(counts, 1)
