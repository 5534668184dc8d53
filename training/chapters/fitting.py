"""Fitting the chapter model's weights, with any source or slide lecture left out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.linear_model import LogisticRegression

from sitegen.chapters.series import Floats
from sitegen.linear import Linear


@dataclass(frozen=True)
class Rows:
    """One lecture's part of a training set."""

    features: Mapping[str, Floats]
    labels: Floats  # From 0 to 1.
    weight: float = 1.0


def fit_logistic(
    parts: Sequence[Rows], strength: float, without: Sequence[str] = (), negatives: float = 1.0
) -> Linear:
    """`without` names groups of features to leave out; `negatives` is the share of negative rows to use."""
    names = [name for name in parts[0].features if name.split(":")[0] not in without]
    table = np.vstack(
        [np.array([part.features[name] for name in names], dtype=np.float32).T for part in parts]
    )
    labels = np.concatenate([part.labels for part in parts])
    weights = np.concatenate([np.full(len(part.labels), part.weight) for part in parts])
    mean, spread = table.mean(axis=0), table.std(axis=0) + 1e-3
    positive = labels > 0.05
    negative = (labels < 0.95) & (np.random.default_rng(0).random(len(labels)) < negatives)
    model = LogisticRegression(C=strength, max_iter=300).fit(
        (np.vstack([table[positive], table[negative]]) - mean) / spread,
        np.repeat([1, 0], [positive.sum(), negative.sum()]),
        np.concatenate([(weights * labels)[positive], (weights * (1 - labels))[negative]]),
    )
    slopes = model.coef_[0] / spread
    bias = model.intercept_[0] - slopes @ mean + np.log(negatives)
    return Linear(rounded(bias), {name: rounded(slope) for name, slope in zip(names, slopes, strict=True)})


def rounded(value: float, digits: int = 4) -> float:
    return float(f"{value:.{digits}g}")
