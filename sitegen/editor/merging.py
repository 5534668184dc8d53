"""Making a change to a file that has meanwhile been changed in other lines."""

from difflib import SequenceMatcher

from sitegen.course.corrections.file import ENDING
from sitegen.course.names import readable
from sitegen.editor.files import Change
from sitegen.editor.refusals import ConflictError

_Hunk = tuple[int, int, list[bytes]]  # A slice of the original's lines, and what takes its place.


def _lines(data: bytes | None) -> list[bytes]:
    return (data or b"").splitlines()


def _hunks(original: list[bytes], changed: list[bytes]) -> list[_Hunk]:
    steps = SequenceMatcher(None, original, changed, autojunk=False).get_opcodes()
    return [(first, last, changed[start:end]) for kind, first, last, start, end in steps if kind != "equal"]


def rebased(change: Change, current: bytes | None) -> Change:
    """The same change, to the file as it is now. Raises ConflictError if both touch a line."""
    if current in (change.before, change.after):
        return Change(change.name, current, change.after)
    conflict = ConflictError(
        f"Those lines of {readable(change.path.name)} have been changed since, so they were left alone."
    )
    if current is None or (change.after is None and not change.path.name.endswith(ENDING)):
        raise conflict
    lines = _lines(change.before)
    # Of a new file's lines, the opening comment stays if others have joined them.
    after = lines[:1] if change.after is None else _lines(change.after)
    ours, theirs = _hunks(lines, after), _hunks(lines, _lines(current))
    end = len(lines)
    for first, last, new in sorted(ours + [hunk for hunk in theirs if hunk not in ours], reverse=True):
        if last > end:
            raise conflict
        lines[first:last], end = new, first
    ending = b"\r\n" if b"\r\n" in current else b"\n"
    return Change(change.name, current, b"".join(line + ending for line in lines))
