"""What the editor and its building process tell each other."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from sitegen.build.reporting import Options


@dataclass(frozen=True)
class Order:
    course: Path
    options: Options
    names: tuple[str, ...]  # Of the lectures that the editor knows.
    wanted: tuple[str, ...]  # Those that the author has open, the latest first.
    deploy: bool = False


@dataclass(frozen=True)
class Progress:
    doing: str
    fraction: float


@dataclass(frozen=True)
class Gathered:
    """The snapshot has changed."""


@dataclass(frozen=True)
class Built:
    error: str = ""


@dataclass(frozen=True)
class Idling:
    """What is left to do can be interrupted at little cost."""


@dataclass(frozen=True)
class Deploy:
    state: Literal["idle", "preparing", "ready", "pushing", "done", "failed"] = "idle"
    message: str = ""
    address: str = ""
    remote: str = ""
    added: tuple[str, ...] = ()
    changed: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    private: tuple[dict[str, Any], ...] = ()


Message = Progress | Gathered | Built | Idling | Deploy
