"""Knowing a model by its name or its files, and keeping converted models whole on disk."""

import hashlib
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from sitegen.errors import UsageError
from sitegen.hub import REVISIONS

Progress = Callable[[float], None]


@dataclass(frozen=True, slots=True)
class Model:
    name: str = field(compare=False)  # Or its folder. Empty for the engine's default.
    identity: str


def given_model(name: str) -> Model:
    """The model that `speech.model` names."""
    if name and Path(name).expanduser().is_dir():
        name = str(Path(name).expanduser().absolute())
    elif not re.fullmatch(r"(\w[\w.-]*/)?(\w[\w.-]*)?", name):
        raise UsageError(f"{name}: there is no such model folder. Correct speech.model in sitegen.toml.")
    return Model(name, identity(name))


def identity(name: str) -> str:
    """What stands for a model in cache keys: its name and revision, or a digest sampled from its files."""
    if not Path(name).is_absolute():
        return f"{name}@{REVISIONS[name][:8]}" if name in REVISIONS else name
    digest = hashlib.sha256()
    for path in sorted(Path(name).rglob("*")):
        if path.is_file() and not any(part.startswith(".") for part in path.relative_to(name).parts):
            size = path.stat().st_size
            digest.update(str(size).encode())
            with path.open("rb") as file:
                for offset in range(0, size, max(size // 64, 4096)):
                    file.seek(offset)
                    digest.update(file.read(4096))
    return digest.hexdigest()[:16]
