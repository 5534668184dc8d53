"""Reading a model's weights without PyTorch, and making them small."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

Floats = NDArray[np.float32]


def read_tensor(path: Path, name: str) -> Floats:
    # Opened for each tensor, so that the mapped file never counts as our memory all at once.
    with safe_open(path, "numpy") as weights:
        return np.asarray(weights.get_tensor(name), np.float32)


def quantise(weight: Floats, limit: int = 127) -> tuple[NDArray[np.int8], Floats]:
    """Whole numbers up to `limit`, and what each row was multiplied by to get them."""
    largest = np.maximum(weight.max(axis=1), -weight.min(axis=1))
    scale = (limit / np.maximum(largest, 1e-12)).astype(np.float32)
    scaled = weight * scale[:, None]
    return np.rint(scaled, out=scaled).astype(np.int8), scale
