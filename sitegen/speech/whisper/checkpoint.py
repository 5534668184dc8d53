"""Reading a Whisper checkpoint in Hugging Face's layout, without PyTorch."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sitegen.tensors import read_tensor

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
        return read_tensor(self.files["model.safetensors"], f"model.{name}")

    def linear(self, *names: str) -> tuple[Floats, Floats]:
        """The weights (a row an output) and biases of layers, stacked. Keys have no bias."""
        weights = [self.tensor(f"{name}.weight") for name in names]
        biases = [
            np.zeros(len(weight), np.float32) if name.endswith("k_proj") else self.tensor(f"{name}.bias")
            for name, weight in zip(names, weights, strict=True)
        ]
        return np.concatenate(weights), np.concatenate(biases)
