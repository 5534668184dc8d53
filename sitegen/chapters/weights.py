"""The learned model's weights. `python -m training.chapters` writes them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import msgspec
import numpy as np
from scipy.special import expit

from sitegen.chapters.series import Floats

WEIGHTS_FILE = "weights.json"


@dataclass(frozen=True)
class Linear:
    bias: float
    weights: dict[str, float]

    def score(self, features: Mapping[str, Floats]) -> Floats:
        return np.asarray(self.bias + sum(weight * features[name] for name, weight in self.weights.items()))

    def chance(self, features: Mapping[str, Floats]) -> Floats:
        return np.asarray(expit(self.score(features)))


@dataclass(frozen=True)
class Phrasing:
    """Three weights each: a chapter starts at this sentence, just after it, and just before it."""

    grams: dict[str, list[float]]
    dimensions: list[list[float]]  # Of the sentence's embedding.


@dataclass(frozen=True)
class BoundaryWeights:
    phrasing: Phrasing
    english: Linear
    any_language: Linear
    with_slides: Linear


@dataclass(frozen=True)
class TitleWeights:
    english: Linear
    any_language: Linear
    with_slides: Linear
    phrases: Linear


@dataclass(frozen=True)
class Weights:
    boundaries: BoundaryWeights
    titles: TitleWeights


@cache
def shipped_weights() -> Weights:
    return msgspec.json.decode((files("sitegen.chapters") / WEIGHTS_FILE).read_bytes(), type=Weights)
