"""The files of a course, by folder and by kind."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path

from sitegen.course.names import name_key
from sitegen.errors import UsageError
from sitegen.site.folder import is_output

# In order of preference, where one lecture comes in several.
VIDEO = (
    ".mp4",
    ".m4v",
    ".mov",
    ".mkv",
    ".webm",
    ".avi",
    ".wmv",
    ".mts",
    ".m2ts",
    ".mpg",
    ".mpeg",
    ".flv",
    ".ogv",
)
AUDIO = (".m4a", ".wav", ".flac", ".mp3", ".ogg", ".oga", ".opus", ".aac", ".wma", ".aiff", ".aif", ".mka")
RECORDINGS = VIDEO + AUDIO
_ENDINGS = {
    "chapters": (".chapters.txt", ".chapters.vtt", ".chapters.txt.txt"),
    "corrections": (".corrections.txt", ".corrections.txt.txt"),
    "recording": RECORDINGS,
    "deck": (".pdf", ".pptx", ".ppt", ".key", ".odp"),
    "notes": (".md", ".markdown", ".md.txt"),
    "captions": (".vtt", ".srt", ".vtt.txt", ".srt.txt"),
    "text": (".txt.txt", ".txt"),
}
# Zoom keeps each participant's own microphone here.
_NEVER = {"audio record", "node_modules"}
# On macOS these documents are folders, with clips inside that are no lectures.
_PACKAGES = (".key", ".cmproj", ".tscproj", ".screenflow", ".fcpbundle", ".imovielibrary")


@dataclass(frozen=True)
class File:
    path: Path
    kind: str
    stem: str
    rank: int  # Lower is preferred among files of one kind.


@dataclass
class Folder:
    path: Path
    files: list[File] = field(default_factory=list)
    skipped: list[File] = field(default_factory=list)


def real(path: Path) -> Path:
    """Like `resolve`, which fails on a link that loops."""
    return Path(os.path.realpath(path))


def classify(path: Path) -> File | None:
    name = path.name.lower()
    for kind, endings in _ENDINGS.items():
        for rank, ending in enumerate(endings):
            if f".{name}".endswith(ending):
                return File(path, kind, path.name[: -len(ending)], rank)
    return None


def _is_skipped(path: Path, course: Path, patterns: Sequence[str]) -> bool:
    names = (name_key(path.name), name_key(path.relative_to(course).as_posix()))
    return path.name.startswith(("_", ".", "~$")) or any(
        name == pattern or fnmatchcase(name, pattern) for pattern in patterns for name in names
    )


def walk(course: Path, exclude: Sequence[str], avoid: Sequence[Path] = ()) -> Iterator[Folder]:
    """The course's folder, then those inside it."""

    def refuse(error: OSError) -> None:
        # Carrying on would take the folder's lectures off the site.
        raise UsageError(f"{error.filename}: cannot be read ({error.strerror}). Restore it or exclude it.")

    patterns = [
        name_key(p).replace("\\", "/").removeprefix("./").removeprefix("**/").strip("/") for p in exclude
    ]
    seen = {path.resolve() for path in (course, *avoid)}
    for top, folders, names in os.walk(course, onerror=refuse, followlinks=True):
        folder, entered = Folder(Path(top)), []
        for inner in sorted(folder.path / name for name in folders):
            target = inner.resolve()
            if (
                _is_skipped(inner, course, patterns)
                or name_key(inner.name) in _NEVER
                or inner.suffix.lower() in _PACKAGES
                or target in seen
            ):
                continue
            linked_within = inner.is_symlink() and (
                target.is_relative_to(course) or course.is_relative_to(target)
            )
            if not linked_within and not is_output(inner):
                seen.add(target)
                entered.append(inner.name)
        folders[:] = entered
        for file in filter(None, (classify(folder.path / name) for name in sorted(names))):
            if file.path.is_fifo():  # Opening it would wait for ever.
                continue
            (folder.skipped if _is_skipped(file.path, course, patterns) else folder.files).append(file)
        yield folder
