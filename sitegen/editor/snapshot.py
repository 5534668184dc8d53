"""What the last build found, which the editor opens on. The author's files are applied on top."""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from sitegen.config import IndexSettings
from sitegen.course.removals import Removals
from sitegen.digests import encode
from sitegen.disk import write_whole
from sitegen.model import Chapter, IndexEntry, Sentence, Slide, Timeline
from sitegen.privacy.finding import Finding
from sitegen.running.workspace import cache_folder

Chapters = tuple[Chapter, ...]


def editor_folder(course: Path) -> Path:
    return cache_folder(course) / "editor"


@dataclass(frozen=True)
class Place:
    """Where the transcript is doubtful: a slice of all its words."""

    first: int
    last: int
    score: float
    readings: tuple[str, ...]


@dataclass(frozen=True)
class Heard:
    """A whole recording with no correction and no removal."""

    sentences: tuple[Sentence, ...]
    slides: tuple[Slide, ...]
    doubts: tuple[Place, ...]


@dataclass(frozen=True)
class Tally:
    doubts: int = 0
    misfits: int = 0
    slides: int = 0
    slides_with_text: int = 0
    sentences: int = 0


@dataclass(frozen=True)
class Playback:
    file: bytes  # The recording, or a copy of it that browsers can play, which may not be there yet.
    has_picture: bool
    width: int
    height: int

    def path(self, course: Path) -> Path:
        return course / os.fsdecode(self.file)


@dataclass(frozen=True)
class Entry:
    """One lecture. Times are on the original recording."""

    heard: str  # Its file in the cache, like the next.
    analysis: str
    language: str
    duration: float
    automatic: bool
    poster: str
    playback: Playback | None
    removals: Removals  # As they were for this analysis, like the next two.
    timeline: Timeline
    corrections: str  # A digest.
    tally: Tally
    private: tuple[Finding, ...]
    chapters: Chapters  # As analysed: untitled if they were the author's.
    embedded: Chapters  # In the recording.
    found: Chapters = ()  # What it would have without the author's.
    levels: tuple[Chapters, ...] = ()  # The same, from few to many.
    follows: bool = False  # Whether the found chapters follow the author's in other lectures.


@dataclass(frozen=True)
class Index:
    settings: bytes = b""  # The `[index]` that it was built with, encoded.
    entries: tuple[IndexEntry, ...] = ()
    found: tuple[IndexEntry, ...] = ()  # With no `[index]`.

    def was_built_with(self, settings: IndexSettings) -> bool:
        return self.settings == encode(settings)


@dataclass
class Snapshot:
    """Lectures are known by their names."""

    lectures: dict[str, Entry] = field(default_factory=dict)
    index: Index = Index()
    left_out: list[str] = field(default_factory=list)  # Copies of other lectures.
    encoded: dict[str, Removals] = field(default_factory=dict)  # What the site's media leaves out.
    failures: dict[str, str] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)


def load_snapshot(course: Path) -> Snapshot:
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.msgpack.decode((editor_folder(course) / "snapshot").read_bytes(), type=Snapshot)
    return Snapshot()


def save_snapshot(course: Path, snapshot: Snapshot) -> None:
    write_whole(editor_folder(course) / "snapshot", encode(snapshot))
