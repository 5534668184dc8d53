"""Learning from marked lectures which moments start a chapter. Training and a course's own taste share it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.optimize import minimize

from sitegen.chapters.series import Floats

_OPENING = 15.0  # A mark this early says nothing of where a topic changes.
_TOLERANCE = 10.0
_FADING = 4.0
_STEPS = 60


@dataclass(frozen=True)
class Choice:
    """One lecture's moments, and the marks that a person set among them."""

    times: Floats
    marks: Sequence[float]
    weight: float = 1.0


def nearness(choice: Choice) -> Floats:
    """A row for each mark that is near a moment: one at the nearest, and less at the others within reach."""
    marks = np.array([mark for mark in choice.marks if mark >= _OPENING])
    distances = np.abs(choice.times - marks[:, None])
    rows = np.exp(-distances / _FADING) * (distances <= _TOLERANCE)
    rows = rows[rows.any(axis=1)]
    return np.asarray(rows / rows.max(axis=1, keepdims=True, initial=0))


def fit_choices(
    choices: Sequence[Choice], table: Floats | sparse.csr_array, penalty: float, known: Floats | float = 0.0
) -> Floats:
    """Weights for the columns of `table`, which has a row for each moment of each lecture.

    Each mark is one choice among its lecture's moments, by a softmax over `known` plus the weighted row.
    So it does not matter how many marks a person sets, nor which of the moments beside one was meant.
    """
    blocks = [sparse.csr_array(nearness(choice)) for choice in choices]
    near = sparse.block_diag(blocks, format="csr")
    sizes, counts = [len(choice.times) for choice in choices], [block.shape[0] for block in blocks]
    firsts = np.cumsum([0, *sizes[:-1]])
    weights = np.array([choice.weight for choice in choices])
    of_marks, of_moments = np.repeat(weights, counts), np.repeat(weights * counts, sizes)

    def loss(slopes: Floats) -> tuple[float, Floats]:
        scores = (table @ slopes.astype(table.dtype) + known).astype(float)
        odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, firsts), sizes))
        chances = odds / np.repeat(np.add.reduceat(odds, firsts), sizes)
        hits = near @ chances + 1e-12
        errors = chances * (of_moments - near.T @ (of_marks / hits))
        return (
            penalty / 2 * slopes @ slopes - of_marks @ np.log(hits),
            penalty * slopes + table.T @ errors.astype(table.dtype),
        )

    found = minimize(loss, np.zeros(table.shape[1]), jac=True, method="L-BFGS-B", options={"maxiter": _STEPS})
    return np.asarray(found.x)
