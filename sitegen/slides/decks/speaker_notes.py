"""Where a PDF that was exported with speaker notes has its slides."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

import cv2
import numpy as np

from sitegen.slides.decks.drawing import WHOLE, BoxedWord, all_words, render
from sitegen.slides.lines import Box

SLIDE_SHAPES = (5 / 4, 4 / 3, 7 / 5, 3 / 2, 14 / 9, 16 / 10, 16 / 9)
PAGES_JUDGED = 12

Halves = tuple[Box, Box]
_SIDE_BY_SIDE: Halves = (0.0, 0.0, 0.5, 1.0), (0.5, 0.0, 1.0, 1.0)
_STACKED: Halves = (0.0, 0.0, 1.0, 0.5), (0.0, 0.5, 1.0, 1.0)


def slide_parts(document: Any) -> list[Box]:
    """The part of each page that is the slide: half of a page for two screens, or else all of it."""
    layouts = [_halves(*document.get_page_size(number)) for number in range(len(document))]
    parts: dict[Halves | None, Box] = {None: WHOLE}
    for halves in filter(None, set(layouts)):
        numbers = islice((number for number, found in enumerate(layouts) if found == halves), PAGES_JUDGED)
        parts[halves] = _slide_half([all_words(document[number]) for number in numbers], halves)
    return [parts[halves] for halves in layouts]


def framed_slide(page: Any) -> Box:
    """The slide at the top of a printed notes page, as PowerPoint, Keynote and Impress make them."""
    width, height = page.get_size()
    if width >= height:
        return WHOLE
    grey = cv2.cvtColor(render(page), cv2.COLOR_BGR2GRAY)
    rows, columns = grey.shape
    frames = []
    for outline in cv2.findContours(
        (grey < 245).astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
    )[0]:
        left, top, wide, tall = cv2.boundingRect(outline)
        if (
            wide > 0.45 * columns
            and _is_slide_shaped(wide / tall)
            and cv2.contourArea(outline) > 0.95 * wide * tall
        ):
            frames.append((left / columns, top / rows, (left + wide) / columns, (top + tall) / rows))
    return frames[0] if len(frames) == 1 and frames[0][3] < 0.6 else WHOLE


def has_miniature(notes: Sequence[BoxedWord], slide: Sequence[BoxedWord]) -> bool:
    """Whether a page repeats a slide in miniature, as Beamer's notes do."""
    widths: dict[str, list[float]] = {}
    for word, box in notes:
        widths.setdefault(word, []).append(box[2] - box[0])
    small = sum(
        any(0.15 * (box[2] - box[0]) < width < 0.4 * (box[2] - box[0]) for width in widths.get(word, ()))
        for word, box in slide
    )
    return small >= max(2, 0.4 * len(slide))


def _is_slide_shaped(shape: float) -> bool:
    return any(abs(shape / usual - 1) < 0.015 for usual in SLIDE_SHAPES)


def _halves(width: float, height: float) -> Halves | None:
    if width > 2.4 * height:
        return _SIDE_BY_SIDE
    stacked = any(abs(2 * width / height - shape) < 0.005 for shape in (4 / 3, 16 / 10, 16 / 9))
    return _STACKED if stacked else None


def _slide_half(pages: Sequence[Sequence[BoxedWord]], halves: Halves) -> Box:
    axis = 0 if halves == _SIDE_BY_SIDE else 1
    crossed = sum(any(box[axis] < 0.5 < box[axis + 2] for _, box in words) for words in pages)
    if crossed > len(pages) / 2:
        return WHOLE
    firsts = [[(word, box) for word, box in words if box[axis] < 0.5] for words in pages]
    seconds = [[(word, box) for word, box in words if box[axis] >= 0.5] for words in pages]
    votes = sum(map(has_miniature, seconds, firsts)) - sum(map(has_miniature, firsts, seconds))
    if votes:
        return halves[votes < 0]
    # Notes have no headings.
    return halves[_largest_type(seconds) > 1.2 * _largest_type(firsts) > 0]


def _largest_type(pages: Sequence[Sequence[BoxedWord]]) -> float:
    return max((box[3] - box[1] for words in pages for _, box in words), default=0.0)
