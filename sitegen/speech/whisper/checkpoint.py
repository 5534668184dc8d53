"""Reading a Whisper checkpoint in Hugging Face's layout, without PyTorch."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

FILES = ("config.json", "generation_config.json", "tokenizer.json", "model.safetensors")

Floats = NDArray[np.float32]


@dataclass
class Checkpoint:
    files: dict[str, Path]  # Where each of FILES is.

    @cached_property
    def config(self) -> dict[str, Any]:
        return {
            **json.loads(self.files["config.json"].read_bytes()),
            **json.loads(self.files["generation_config.json"].read_bytes()),
        }

    def tensor(self, name: str) -> Floats:
        # Opened for each tensor, so that the mapped file never counts as our memory all at once.
        with safe_open(self.files["model.safetensors"], "numpy") as weights:
            return np.asarray(weights.get_tensor(f"model.{name}"), np.float32)

    def linear(self, *names: str) -> tuple[Floats, Floats]:
        """The weights (a row an output) and biases of layers, stacked. Keys have no bias."""
        weights = [self.tensor(f"{name}.weight") for name in names]
        biases = [
            np.zeros(len(weight), np.float32) if name.endswith("k_proj") else self.tensor(f"{name}.bias")
            for name, weight in zip(names, weights, strict=True)
        ]
        return np.concatenate(weights), np.concatenate(biases)


def quantise(weight: Floats, limit: int = 127) -> tuple[NDArray[np.int8], Floats]:
    """Whole numbers up to `limit`, and what each row was multiplied by to get them."""
    largest = np.maximum(weight.max(axis=1), -weight.min(axis=1))
    scale = (limit / np.maximum(largest, 1e-12)).astype(np.float32)
    scaled = weight * scale[:, None]
    return np.rint(scaled, out=scaled).astype(np.int8), scale
