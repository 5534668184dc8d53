"""The author's chapters, as typed."""

import re
from collections.abc import Sequence
from itertools import pairwise

from sitegen.course.times import CLOCK, parse_time
from sitegen.errors import LectureError
from sitegen.export.formats import clock
from sitegen.model import Chapter

_DASHES = r"[-–—:|•·*>\s]"
_BULLET = re.compile(r"^(?:[-–—•·*◦▪]\s*|\d{1,3}[.)]\s+)")
_TIME = rf"[\[(]?({CLOCK})(?:\s*(?:[-–—]|-->)\s*(?:{CLOCK})(?![\w.]))?[\])]?"
_TIME_FIRST = re.compile(rf"{_TIME}(?![\d]|[:.]\d)[.,;]?(?:{_DASHES}*\s|[-–—:|])?(.*)")
_TIME_LAST = re.compile(rf"(?<![\w:]){_TIME}$")
_PART = "## "


def _entry(line: str, time_last: bool) -> tuple[str, str] | None:
    """The time and the title on a line."""
    first, last = _TIME_FIRST.fullmatch(line), _TIME_LAST.search(line)
    if last and (time_last or not first):
        return last[1], line[: last.start()].rstrip("-–—:|•·,@ \t").removesuffix("..").rstrip(". ")
    return (first[1], first[2].strip()) if first else None


def parse_chapters(text: str, name: str, duration: float) -> tuple[Chapter, ...]:
    if text.lstrip().startswith("WEBVTT"):
        from sitegen.text.captions import parse_captions

        marks = [(cue.start, f'"{cue.text}"', cue.text, "") for cue in parse_captions(text, name, False)]
    else:
        marks = _typed_marks(text, name)
    marks.sort(key=lambda mark: mark[0])
    for (start, place, _, _), (following, other, _, _) in pairwise(marks):
        if start == following:
            raise LectureError(f"{name}, {other}: it starts at the same time as {place}. Change one.")
    for start, place, _, _ in marks:
        if start >= duration:
            raise LectureError(
                f"{name}, {place}: the time is past the end of the recording "
                f"({clock(duration)}). Correct it or remove the line."
            )
    ends = [*(mark[0] for mark in marks[1:]), duration]
    return tuple(
        Chapter(start, end, " ".join(title.split()), part=part)
        for (start, _, title, part), end in zip(marks, ends, strict=False)
    )


def _times_come_last(lines: list[str]) -> bool:
    """In "3.10 Heaps 12:30" and "1:30 John 3:16" either end could be the time; the whole file shows which."""
    ends = [(_TIME_FIRST.fullmatch(line), _TIME_LAST.search(line)) for line in lines if line[:1] != "#"]
    timed = [(first and first[1], last and last[1]) for first, last in ends if first or last]
    firsts, lasts = [first or "" for first, _ in timed], [last or "" for _, last in timed]
    return all(":" in last for last in lasts) and _likeness_to_times(lasts) > _likeness_to_times(firsts)


def _likeness_to_times(column: list[str]) -> tuple[bool, ...]:
    """The signs that these are the chapters' times, strongest first."""
    try:
        times = [parse_time(text) for text in column]
    except ValueError:
        return ()
    return (0 in times, all(re.search(r":\d\d", text) for text in column), times == sorted(set(times)))


def _typed_marks(text: str, name: str) -> list[tuple[float, str, str, str]]:
    lines = [(n, " ".join(line.split())) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
    lines = [(number, _BULLET.sub("", line)) for number, line in lines]
    time_last = _times_come_last([line for _, line in lines])
    has_parts = sum(line.startswith(_PART) for _, line in lines) > 1
    marks: list[tuple[float, str, str, str]] = []
    part = ""
    for number, line in lines:
        if line.startswith("#") or not re.search(r"\w", line):
            part = line.removeprefix(_PART) if has_parts and line.startswith(_PART) else part
            continue
        entry = _entry(line, time_last)
        if entry is None and not re.search(r"\d[:;.,]\w|^\d+\s", line) and (not marks or line.endswith(":")):
            continue  # A heading.
        try:
            if entry is None or not entry[1]:
                raise ValueError(f'"{line}" needs both a time and a title')
            marks.append((parse_time(entry[0]), f"line {number}", entry[1], part))
        except ValueError as error:
            raise LectureError(f'{name}, line {number}: {error}. Write it as "12:30 Sift down".') from None
        part = ""
    return marks


def chapter_lines(text: str) -> dict[float, int]:
    """For each typed chapter's start, its line's position."""
    return {start: int(place.removeprefix("line ")) - 1 for start, place, _, _ in _typed_marks(text, "")}


def format_chapters(chapters: Sequence[Chapter]) -> str:
    lines = []
    for chapter in chapters:
        lines += [f"\n{_PART}{chapter.part}"] if chapter.part else []
        lines.append(f"{clock(chapter.start)} {chapter.title}")
    return "\n".join(lines) + "\n"
