"""How likely a candidate is to belong in an index: logistic regressions that `training.index` fits."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import msgspec
import numpy as np

from sitegen.keywords.meaning import meanings
from sitegen.text import embeddings

MODEL_FILE = "termhood.json"

Features = Mapping[str, float]


@dataclass(frozen=True, slots=True)
class Linear:
    bias: float
    weights: dict[str, float]
    meaning: tuple[float, ...] = ()  # Weights on the phrase's `Meaning.vector`.

    def __call__(self, features: Features) -> float:
        return self.bias + sum(weight * features[name] for name, weight in self.weights.items())


@dataclass(frozen=True, slots=True)
class Model:
    usage: Linear  # From the lecture's use of a phrase alone, so for any language.
    english: Linear  # From that and the phrase's meaning.

    def chances(self, terms: Sequence[str], features: Sequence[Features], language: str) -> list[float]:
        if language == embeddings.LANGUAGE and self.english.meaning:
            weights = np.array(self.english.meaning)
            odds = [
                self.english({**used, **meant.features}) + float(weights @ meant.vector)
                for used, meant in zip(features, meanings(terms), strict=True)
            ]
        else:
            odds = [self.usage(found) for found in features]
        return [1 / (1 + math.exp(-value)) for value in odds]


@cache
def bundled_model() -> Model:
    return msgspec.json.decode((files("sitegen.keywords") / MODEL_FILE).read_bytes(), type=Model)
