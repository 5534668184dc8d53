"""A linear model over named features, as the shipped weights hold it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit


@dataclass(frozen=True)
class Linear:
    bias: float
    weights: dict[str, float]

    def score(self, features: Mapping[str, NDArray[Any] | float]) -> NDArray[Any]:
        """The log odds. Each feature is one number, or an array with one for each case."""
        return np.asarray(self.bias + sum(weight * features[name] for name, weight in self.weights.items()))

    def chance(self, features: Mapping[str, NDArray[Any] | float]) -> NDArray[Any]:
        return np.asarray(expit(self.score(features)))
