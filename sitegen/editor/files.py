"""The course's side files as one edit reads and changes them."""

import os
import shutil
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from sitegen.disk import Stamp, replacing, stamp
from sitegen.editor.refusals import RefusedError
from sitegen.text.files import read_text


@dataclass(frozen=True)
class Change:
    name: bytes  # The file, relative to the course. Not every name is text.
    before: bytes | None  # None when there is no such file.
    after: bytes | None

    @property
    def path(self) -> Path:
        return Path(os.fsdecode(self.name))


def content(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return None


@lru_cache(maxsize=2000)
def _read(path: Path, _: Stamp) -> tuple[bytes, str]:
    data = path.read_bytes()
    return data, read_text(path) if data else ""


class SideFiles:
    """Each file is read once. Changes stay here until the history has recorded them."""

    def __init__(self, course: Path) -> None:
        self.course = course
        self._found: dict[Path, tuple[bytes | None, str]] = {}
        self._changed: dict[Path, str] = {}

    def read(self, path: Path) -> str:
        """Empty when there is no such file."""
        if path not in self._found:
            try:
                self._found[path] = _read(path, stamp(path))
            except FileNotFoundError:
                self._found[path] = None, ""
        return self._changed.get(path, self._found[path][1])

    def write(self, path: Path, text: str) -> None:
        if path.is_symlink() and not path.resolve().is_relative_to(self.course):
            raise RefusedError(
                f"{path.name} is a link that leads out of the course. Put the file itself there."
            )
        if text.removesuffix("\n") != self.read(path):
            self._changed[path] = text.removesuffix("\n")

    @property
    def changes(self) -> list[Change]:
        changes = []
        for path, text in self._changed.items():
            before = self._found[path][0]
            ending = "\r\n" if before and b"\r\n" in before else "\n"
            after = f"{text}\n".replace("\n", ending).encode()
            changes.append(Change(os.fsencode(path.relative_to(self.course)), before, after))
        return changes


def put(path: Path, data: bytes | None) -> None:
    """Whole or not at all, and on the disk before it returns."""
    if data is None:
        path.unlink(missing_ok=True)
        return
    path = path.resolve()
    with replacing(path) as temporary, temporary.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, temporary)
