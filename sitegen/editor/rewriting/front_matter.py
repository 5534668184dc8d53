"""Changing a field of a lecture's front matter, with its comments and the other lines left alone."""

import re
from collections.abc import Sequence
from contextlib import suppress

from sitegen.course.frontmatter import FIELDS
from sitegen.course.instructions import FENCE
from sitegen.course.times import exact_clock
from sitegen.model import Span

_OPENING = r"\s*{}s?\s*[:=：]"
_ITEM = re.compile(r"\s*[-–•]\s*|\s+(?=\W*\d)")
_COMMENT = re.compile(r"(\s+#.*)?$")


class FrontMatter:
    def __init__(self, text: str) -> None:
        lines = text.split("\n") if text else []
        fences = [at for at, line in enumerate(lines) if FENCE.fullmatch(line)]
        if len(fences) < 2 or "".join(lines[: fences[0]]).strip():
            lines, fences = ["---", "---", *lines], [0, 1]
        self._head, self._tail = lines[: fences[0] + 1], lines[fences[1] :]
        self._lines = lines[fences[0] + 1 : fences[1]]

    @property
    def text(self) -> str:
        return "\n".join([*self._head, *self._lines, *self._tail]) + "\n"

    def _places(self, name: str) -> list[int]:
        """The field's line, and those of its list."""
        places: list[int] = []
        for at, line in enumerate(self._lines):
            if re.match(_OPENING.format(name), line, re.I) or (places and _ITEM.match(line)):
                places.append(at)
            elif places and line.strip()[:1] not in ("", "#"):
                break
        return places

    def _parts(self, at: int, name: str) -> tuple[str, str, str]:
        """A line's label or bullet, its value and its comment."""
        line = self._lines[at]
        label = re.match(_OPENING.format(name), line, re.I) or _ITEM.match(line)
        comment = _COMMENT.search(line)
        assert label and comment
        return label[0].rstrip() or label[0], line[label.end() : comment.start()].strip(), comment[0]

    def _replace(self, at: int, name: str, value: str, needed: bool = False) -> None:
        label, _, comment = self._parts(at, name)
        if value or needed:
            self._lines[at] = f"{label} {value}".rstrip() + comment
        else:
            self._lines[at : at + 1] = [comment.strip()] if comment else []

    def set(self, name: str, value: str) -> None:
        """An empty value removes the field."""
        if places := self._places(name):
            for at in reversed(places):
                self._replace(at, name, value if at == places[0] else "")
        elif value:
            self._lines.append(f"{name}: {value}")

    def set_ranges(self, name: str, ranges: Sequence[Span]) -> None:
        places = self._places(name)
        if not (places and ranges):
            return self.set(name, _written(ranges))
        held: dict[int, tuple[Span, ...]] = {}
        with suppress(ValueError):
            held = {at: FIELDS[name](self._parts(at, name)[1].lstrip(">|")) for at in places}
        if not held:  # A range runs over two lines.
            return self.set(name, _written(ranges))
        new = [span for span in ranges if not any(span in spans for spans in held.values())]
        if len(places) > 1:
            bullet = self._parts(places[-1], name)[0]
            self._lines[places[-1] + 1 : places[-1] + 1] = [f"{bullet} {_written([span])}" for span in new]
            new = []
        for at in reversed(places):
            kept = [span for span in held[at] if span in ranges]
            if new or len(kept) < len(held[at]):
                self._replace(at, name, _written(sorted(kept + new)), needed=at == places[0])
        return None


def _written(ranges: Sequence[Span]) -> str:
    return ", ".join(f"{exact_clock(start)}-{exact_clock(end)}" for start, end in ranges)
