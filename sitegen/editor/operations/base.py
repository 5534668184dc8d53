"""What the operations have in common."""

import re
import unicodedata
from typing import Annotated, NamedTuple

import msgspec

from sitegen.editor.course import OpenCourse
from sitegen.editor.refusals import ConflictError, RefusedError

Time = Annotated[float, msgspec.Meta(ge=0, le=1e6)]
Text = Annotated[str, msgspec.Meta(max_length=20_000)]


class Done(NamedTuple):
    label: str
    time: float | None = None


def _tag(name: str) -> str:
    return re.sub(r"(?<=.)(?=[A-Z])", "-", name).lower()


class Operation(msgspec.Struct, tag_field="op", tag=_tag, kw_only=True):
    """`ChapterTitle` is sent as {"op": "chapter-title", ...}."""

    lecture: str | None = None

    def apply(self, course: OpenCourse) -> Done:
        """Change the course's side files, or raise RefusedError."""
        raise NotImplementedError


def typed(text: str) -> str:
    """On one line, as the files will give it back."""
    visible = "".join(" " if unicodedata.category(c) == "Cc" or c == "\ufeff" else c for c in text)
    return " ".join(unicodedata.normalize("NFC", visible).split())


def named(text: str) -> str:
    if not any(character.isalnum() for character in text):
        raise RefusedError("Type a letter or a digit at least.")
    return typed(text)


def check_unchanged(was: str | None, now: str, wanted: str) -> None:
    """`was` is what the page showed, or None to overrule whatever is there."""
    if was is not None and now not in (was, wanted):
        raise ConflictError(f"It has meanwhile been changed to {quoted(typed(now))}.")


def quoted(text: str) -> str:
    return f"“{text}”" if len(text) <= 40 else f"“{text[:39]}…”"
