"""The sections that the author marked: in the deck's outline, by numbered headings, or by divider slides."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from itertools import groupby
from statistics import median

from sitegen.chapters.headings import heading_of, tidy_heading
from sitegen.chapters.numbering import Number, read_in_order
from sitegen.model import Slide
from sitegen.text.lexicon import everywhere
from sitegen.text.words import fold

_MOST_SECTIONS = 0.6  # For each slide. Any more, and the marks name slides and not sections.
_LARGER = 1.15
_BRIEF = 25.0
_LASTING = 45.0
_CLAUSE_END = re.compile(r"[:,&/(|–—]| (?:-|and|und|y|et|e) ")


@dataclass(frozen=True)
class Section:
    start: float
    title: str


def find_sections(slides: Sequence[Slide], language: str) -> list[Section]:
    """The author's sections in order; none unless there are at least two."""
    fresh = [slide for slide in slides if slide.repeats is None]
    read = dict(zip(fresh, read_in_order([slide.title for slide in fresh]), strict=True))
    numbers = {slide: number for slide, (number, _) in read.items()}
    dividers = _dividers(numbers, language)
    by_heading = [
        [
            Section(slide.start, heading_of(replace(slide, title=read[slide][1]), language))
            for slide in fresh
            if slide in numbered or (slide in dividers and len(dividers) > 1)
        ]
        for numbered in (_numbered(numbers, depth) for depth in (2, 1, 0))
    ]
    for marks in (_from_outline(fresh, language), *by_heading):
        first_by_title = {mark.title.casefold(): mark for mark in reversed(marks) if mark.title}
        sections = list(reversed(first_by_title.values()))
        if 2 <= len(sections) <= _MOST_SECTIONS * len(fresh):
            return sorted(sections, key=lambda section: section.start)
    return []


def find_closing(slides: Sequence[Slide], sections: Sequence[Section], language: str) -> Section | None:
    """Slides headed "Conclusions" or the like that stay up. They seldom have a number or a divider."""
    closing = None
    for closes, group in groupby(slides, key=lambda slide: _closes(slide.title, language)):
        run = list(group)
        earliest = max([slides[-1].end / 3, *(section.start + _BRIEF for section in sections)])
        is_return = closing and run[0].repeats is not None  # As when questions send the speaker back.
        if closes and not is_return and run[0].start > earliest and run[-1].end - run[0].start >= _LASTING:
            closing = Section(run[0].start, heading_of(run[0], language))
    return closing


def _closes(heading: str, language: str) -> bool:
    """A letter or two may be misread."""
    clause = _CLAUSE_END.split(fold(tidy_heading(heading, language)))[0].strip()
    return bool(get_close_matches(clause, everywhere().closings, cutoff=0.85))


def _dividers(numbers: Mapping[Slide, Number], language: str) -> list[Slide]:
    """Slides with little but a heading, which is numbered, or is large and soon passed.

    A picture under a heading has no other text either, but it stays up while it is explained.
    """
    headed = [slide for slide in list(numbers)[1:] if slide.words and heading_of(slide, language)]
    usual = median(_heading_size(slide) for slide in headed) if headed else 0.0
    bare = [slide for slide in headed if len(slide.words) <= len(slide.title.split()) + 1]
    large = [slide for slide in bare if _heading_size(slide) > _LARGER * usual]
    if not large or median(slide.end - slide.start for slide in large) > _BRIEF:
        large = []
    return [slide for slide in bare if slide in large or numbers[slide]]


def _heading_size(slide: Slide) -> float:
    return median(word.height for word in slide.words[: len(slide.title.split())])


def _from_outline(slides: Sequence[Slide], language: str) -> list[Section]:
    return [Section(slide.start, tidy_heading(slide.section, language)) for slide in slides if slide.section]


def _numbered(numbers: Mapping[Slide, Number], depth: int) -> list[Slide]:
    """The slides where the heading's number goes up. None if it ever goes down: those number lists."""
    rising: list[Slide] = []
    last: Number = ()
    for slide, whole in numbers.items():
        if number := whole[:depth]:
            if number < last[: len(number)]:
                return []
            if number > last:
                rising.append(slide)
                last = number
    return rising if len(rising) > 1 else []
