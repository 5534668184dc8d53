"""How likely a candidate is to belong in an index: logistic regressions that `training.index` fits."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import msgspec
import numpy as np

from sitegen.keywords.evidence import MOST_NAMINGS
from sitegen.keywords.meaning import Meaning, meanings
from sitegen.linear import Linear
from sitegen.text import embeddings

MODEL_FILE = "termhood.json"
_NAMED_ODDS = 2.0  # Log odds.

Features = Mapping[str, float]


@dataclass(frozen=True, slots=True, eq=False)
class Model:
    usage: Linear  # From the lecture's use of a phrase alone, so for any language.
    english: Linear  # From that and the phrase's meaning.
    meaning: tuple[float, ...] = ()  # The English model's weights on the phrase's `Meaning.vector`.

    def usage_odds(self, used: Features) -> float:
        return float(self.usage.score(used))

    def english_odds(self, used: Features, meant: Meaning) -> float:
        odds = float(self.english.score({**used, **meant.features}) + np.array(self.meaning) @ meant.vector)
        # MiniLM knows only the everyday sense of "work" or "interest", and the lecture knows better.
        return max(odds, _NAMED_ODDS) if used["named"] >= MOST_NAMINGS else odds

    def chances(self, terms: Sequence[str], features: Sequence[Features], language: str) -> list[float]:
        if language == embeddings.LANGUAGE and self.meaning:
            odds = [self.english_odds(*both) for both in zip(features, meanings(terms), strict=True)]
        else:
            odds = [self.usage_odds(used) for used in features]
        return [1 / (1 + math.exp(-value)) for value in odds]


@cache
def bundled_model() -> Model:
    return msgspec.json.decode((files("sitegen.keywords") / MODEL_FILE).read_bytes(), type=Model)
