"""A recording that was trimmed in Zoom, whose downloads have `.cutfile.DIGITS` in their names."""

import re
from collections.abc import Mapping
from pathlib import Path

from sitegen.course.frontmatter import Notes
from sitegen.course.walk import File
from sitegen.errors import UsageError
from sitegen.text.files import name_key

_TRIMMED = re.compile(r"(.+)\.cutfile\.\d+")


def without_untrimmed(files: list[File], notes: Mapping[Path, Notes], warnings: list[str]) -> list[File]:
    """Of each meeting, only the latest trim's recordings and the files that are timed against them."""
    trims = filter(None, (_TRIMMED.match(name_key(file.stem)) for file in files))
    # The digits are the time of the trim, so the latest sorts last.
    for meeting, latest in dict(sorted((trim[1], trim[0]) for trim in trims)).items():
        own = [file for file in files if re.match(rf"{re.escape(meeting)}($|[._])", name_key(file.stem))]
        older = [file for file in own if not name_key(file.stem).startswith(latest)]
        trimmed = next(file for file in own if file not in older)
        if any(file.kind == "recording" for file in older):
            _refuse_doubt(own, older, trimmed, notes)
        for file in older:
            if file.kind in ("recording", "captions", "chapters"):
                warnings.append(f"{file.path}: not used, as {trimmed.path.name} was trimmed in Zoom since.")
                files = [other for other in files if other != file]
    return files


def _refuse_doubt(own: list[File], older: list[File], trimmed: File, notes: Mapping[Path, Notes]) -> None:
    if all(file in older for file in own if file.kind == "recording"):
        raise UsageError(
            f"{trimmed.path}: it was trimmed in Zoom, but the recording beside it was not. "
            "Download the trimmed recording, or remove this file."
        )
    for file in older:
        if file.kind == "notes" and notes[file.path].removals:
            raise UsageError(
                f"{file.path}: its times may be on the original or on {trimmed.path.name}, which was "
                "trimmed in Zoom. Keep one of the two recordings, and check the times against it."
            )
