"""The sections that the author marked: in the deck's outline, by numbered headings, or by divider slides."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from sitegen.chapters.headings import heading_of, section_number, tidy_heading
from sitegen.model import Slide

_MOST_SECTIONS = 0.6  # For each slide. Any more, and the marks name slides and not sections.
_LARGER = 1.15
_BRIEF = 25.0


@dataclass(frozen=True)
class Section:
    start: float
    title: str


def find_sections(slides: Sequence[Slide], language: str) -> list[Section]:
    """The author's sections in order; none unless there are at least two."""
    fresh = [slide for slide in slides if slide.repeats is None]
    dividers = _dividers(fresh, language)
    by_heading = [
        [
            Section(slide.start, heading_of(slide, language))
            for slide in fresh
            if slide in numbered or (slide in dividers and len(dividers) > 1)
        ]
        for numbered in (_numbered(fresh, depth) for depth in (2, 1, 0))
    ]
    for marks in (_from_outline(fresh, language), *by_heading):
        first_by_title = {mark.title.casefold(): mark for mark in reversed(marks) if mark.title}
        sections = list(reversed(first_by_title.values()))
        if 2 <= len(sections) <= _MOST_SECTIONS * len(fresh):
            return sorted(sections, key=lambda section: section.start)
    return []


def _dividers(slides: Sequence[Slide], language: str) -> list[Slide]:
    """Slides with little but a heading, which is numbered, or is large and soon passed.

    A picture under a heading has no other text either, but it stays up while it is explained.
    """
    headed = [slide for slide in slides[1:] if slide.words and heading_of(slide, language)]
    usual = median(_heading_size(slide) for slide in headed) if headed else 0.0
    bare = [slide for slide in headed if len(slide.words) <= len(slide.title.split()) + 1]
    large = [slide for slide in bare if _heading_size(slide) > _LARGER * usual]
    if not large or median(slide.end - slide.start for slide in large) > _BRIEF:
        large = []
    return [slide for slide in bare if slide in large or section_number(slide.title)]


def _heading_size(slide: Slide) -> float:
    return median(word.height for word in slide.words[: len(slide.title.split())])


def _from_outline(slides: Sequence[Slide], language: str) -> list[Section]:
    return [Section(slide.start, tidy_heading(slide.section, language)) for slide in slides if slide.section]


def _numbered(slides: Sequence[Slide], depth: int) -> list[Slide]:
    """The slides where the heading's number goes up. None if it ever goes down: those number lists."""
    rising: list[Slide] = []
    last: tuple[int, ...] = ()
    for slide in slides:
        if number := section_number(slide.title)[:depth]:
            if number < last[: len(number)]:
                return []
            if number > last:
                rising.append(slide)
                last = number
    return rising if len(rising) > 1 else []
