"""What a build tells whoever started it."""

from dataclasses import dataclass, field
from pathlib import Path

from sitegen.course.source import Source
from sitegen.running.observer import Observer


@dataclass(frozen=True)
class Planned:
    source: Source
    duration: float  # Zero when it is not known yet.
    expected: float  # Seconds of work; zero when its slow stages are in the cache.


@dataclass
class Report:
    output: Path
    built: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    duration: float = 0.0
    sizes: dict[str, int] = field(default_factory=dict)
    uploads: Path | None = None  # The folder of media to host elsewhere.


class BuildObserver(Observer):
    def planned(self, lectures: list[Planned], withheld: list[Source]) -> None: ...
