"""Telling a draft that nobody has edited from the author's own file.

The mark is a digest of the rest of the file, inside the file, so it outlives the cache and a rename.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from sitegen.digests import digest
from sitegen.errors import LectureError
from sitegen.export.formats import clock
from sitegen.model import Chapter, Span
from sitegen.text.files import read_text

_MARK = re.compile(r"^(?:#|NOTE) sitegen draft ([0-9a-f]{12})\b.*$", re.M)
_GAP = re.compile(r"^NOTE left out, as removed: seconds (\d+\.\d+) to (\d+\.\d+)", re.M)


def _fingerprint(text: str) -> str:
    return digest(text.split())[:12]


def marked(text: str) -> str:
    note = f"sitegen draft {_fingerprint(text)}: edit this file, and it is yours from then on."
    if text.startswith("WEBVTT"):
        header, _, cues = text.partition("\n")
        return f"{header}\n\nNOTE {note}\n{cues}"
    return f"# {note}\n{text}"


def found_times_note(chapters: Sequence[Chapter]) -> str:
    """A line for a chapter file, by which our times are told from the author's once titles are edited."""
    return f"# sitegen times {_times(chapters)}: once you change these times, other lectures learn from them."


def has_found_times(text: str, chapters: Sequence[Chapter]) -> bool:
    return f"sitegen times {_times(chapters)}" in text


def _times(chapters: Sequence[Chapter]) -> str:
    return digest([clock(chapter.start) for chapter in chapters])[:12]


def noting_gaps(captions: str, gaps: Sequence[Span]) -> str:
    """Drafted captions, with a note of each removed stretch, whose speech they leave out."""
    header, _, cues = captions.partition("\n")
    notes = (f"\nNOTE left out, as removed: seconds {start:.2f} to {end:.2f}\n" for start, end in gaps)
    return f"{header}\n{''.join(notes)}{cues}"


def noted_gaps(captions: str) -> list[Span]:
    return [(float(start), float(end)) for start, end in _GAP.findall(captions)]


def is_draft(text: str) -> bool:
    return bool((mark := _MARK.search(text)) and mark[1] == _fingerprint(_MARK.sub("", text, count=1)))


def is_untouched_draft(path: Path) -> bool:
    with suppress(OSError, LectureError):  # Whoever reads it for the lecture reports these.
        with path.open("rb") as file:
            if b"sitegen draft" not in file.read(400).replace(b"\0", b""):
                return False
        return is_draft(read_text(path))
    return False
