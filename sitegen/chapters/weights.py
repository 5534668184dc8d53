"""The boundary model's weights. `python -m training.chapters` writes them."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import msgspec

from sitegen.linear import Linear

WEIGHTS_FILE = "weights.json"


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


@cache
def shipped_weights() -> BoundaryWeights:
    return msgspec.json.decode((files("sitegen.chapters") / WEIGHTS_FILE).read_bytes(), type=BoundaryWeights)
