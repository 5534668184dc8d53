"""Finding the lines of text in a picture, and cutting each out as black on white."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from sitegen.media.frames import Picture

FAINTEST_INK = 14
MOST_MARKS = 3000
LETTER_HEIGHT = 30  # Pixels in a cut-out: about what Tesseract's network takes.


@dataclass(frozen=True, slots=True)
class Strip:
    """One line of text: its box in the picture's pixels, and the line itself."""

    left: int
    top: int
    right: int
    bottom: int
    cut_out: Picture
    cut_left: int  # The picture's column at which the cut-out starts.
    upright: bool  # False for a label that reads upwards, as on a chart's axis.
    clutter: float  # How much ink lies just above and below it; a clean line has none.

    @property
    def scale(self) -> float:
        return LETTER_HEIGHT / (self.bottom - self.top)

    @property
    def area(self) -> int:
        return (self.right - self.left) * (self.bottom - self.top)


def find_strips(picture: Picture) -> list[Strip]:
    """Rows of letter-sized marks that stand out from the colour around them, top to bottom."""
    height, width = picture.shape[:2]
    small = cv2.resize(picture, (max(1, width * 180 // height), 180))
    ground = cv2.resize(cv2.medianBlur(small, 15), (width, height))
    lighter, darker = _strength(cv2.subtract(picture, ground)), _strength(cv2.subtract(ground, picture))
    reach = np.ones((height // 90 | 3,) * 2, np.uint8)
    strips: list[Strip] = []
    for ink, light in ((cv2.subtract(darker, lighter), False), (cv2.subtract(lighter, darker), True)):
        marked = (ink > cv2.dilate(ink, reach) // 2) & (ink > FAINTEST_INK)
        marks = _marks(marked.view(np.uint8))
        level = [strip for box in _rows(marks) if (strip := _cut_out(picture, *box, light=light))]
        strips += [*level, *_upward(picture, marks, level, light)]
    return sorted(_without_shadows(strips), key=lambda strip: (strip.top, strip.left))


def _upward(picture: Picture, marks: Picture, level: list[Strip], light: bool) -> Iterator[Strip]:
    left, top, wide, tall = marks.T
    free = np.ones(len(marks), bool)
    for strip in level:
        if strip.right - strip.left > 2 * (strip.bottom - strip.top):
            free &= (left < strip.left) | (left > strip.right) | (top < strip.top) | (top > strip.bottom)
    height = picture.shape[0]
    turned = np.stack([height - top - tall, left, tall, wide], axis=1)[free]
    for start, near, end, far in _rows(turned, gap=0.9):
        if end - start > 3 * (far - near) and (
            found := _cut_out(np.rot90(picture, -1), start, near, end, far, light)
        ):
            yield replace(found, left=near, top=height - end, right=far, bottom=height - start, upright=False)


def _strength(difference: Picture) -> Picture:
    # Video keeps brightness sharper than colour, but blue on black differs in little else.
    blue, green, red = cv2.split(difference)
    strongest = cv2.max(cv2.max(blue, green), red)
    return cv2.addWeighted(strongest, 0.3, cv2.cvtColor(difference, cv2.COLOR_BGR2GRAY), 0.7, 0)


def _marks(marked: Picture) -> Picture:
    """The left, top, width and height of each mark that could be a letter or a word."""
    height = marked.shape[0]
    # Underlines and the sides of boxes would join the letters that touch them.
    across = cv2.morphologyEx(marked, cv2.MORPH_OPEN, np.ones((1, height // 8 | 1), np.uint8))
    down = cv2.morphologyEx(marked, cv2.MORPH_OPEN, np.ones((height // 5 | 1, 1), np.uint8))
    boxes = cv2.connectedComponentsWithStats(marked - (across | down), connectivity=8)[2][1:]
    wide, tall, area = boxes[:, 2], boxes[:, 3], boxes[:, 4]
    possible = (
        (np.maximum(tall, wide) >= max(4, height // 180))
        & (tall > 1)
        & (tall < height * 0.25)
        & (area > 0.16 * wide * tall)
    )
    boxes = boxes[possible & (wide < 14 * tall)]
    return boxes[np.argsort(-boxes[:, 4], kind="stable")[:MOST_MARKS], :4].astype(np.int16)


def _rows(marks: Picture, gap: float = 1.4, loose: bool = True) -> Iterator[tuple[int, int, int, int]]:
    if not len(marks):
        return
    left, top, wide, tall = marks.T
    right, bottom = left + wide, top + tall
    shared = np.minimum.outer(bottom, bottom) - np.maximum.outer(top, top)
    taller = np.maximum.outer(tall, tall)
    first, second = np.nonzero(2 * shared >= taller if loose else 3 * shared >= 2 * taller)
    apart = np.maximum(left[first], left[second]) - np.minimum(right[first], right[second])
    near = apart < gap * taller[first, second]
    links = coo_array((np.ones(near.sum()), (first[near], second[near])), shape=(len(marks),) * 2)
    count, row_of = connected_components(links, directed=False)
    for row in range(count):
        own = row_of == row
        box = int(left[own].min()), int(top[own].min()), int(right[own].max()), int(bottom[own].max())
        usual = np.median(tall[own])
        if loose and box[3] - box[1] > 2.2 * usual:
            # A bracket or a piece of a figure has tied several lines together.
            yield from _rows(marks[own & (tall < 1.8 * usual)], gap, loose=False)
        elif box[2] - box[0] >= 1.1 * (box[3] - box[1]):
            yield box


def _cut_out(picture: Picture, left: int, top: int, right: int, bottom: int, light: bool) -> Strip | None:
    """The box as a strip, unless it looks like part of a drawing or a photograph."""
    height = bottom - top
    above, beside = max(1, round(height * 0.14)), max(2, round(height * 0.35))
    cut_left = max(0, left - beside)
    crop = picture[max(0, top - above) : bottom + above, cut_left : right + beside]
    scale = LETTER_HEIGHT / height
    smoothing = cv2.INTER_CUBIC if scale > 1 else cv2.INTER_AREA
    crop = cv2.resize(~crop if light else crop, None, fx=scale, fy=scale, interpolation=smoothing)
    samples = np.sort(crop[::3, ::3].reshape(-1, 3), axis=0)
    ink = _strength(cv2.subtract(np.full_like(crop, samples[len(samples) * 2 // 3]), crop))
    # Each stretch of the line gets its own black, so that a word in a paler colour is as dark as the rest.
    darkest = cv2.dilate(ink.max(axis=0, keepdims=True), np.ones((1, LETTER_HEIGHT), np.uint8))
    black = np.maximum(cv2.blur(darkest, (LETTER_HEIGHT, 1)), 0.3 * darkest.max() + 1)
    level = np.minimum(ink / black, 1)
    outer = np.abs(np.linspace(-1, 1, len(level))) > 0.6
    ruled = outer & (np.quantile(level[:, ::4], 0.08, axis=1) > 0.3)
    level[ruled] = 0
    clutter = float(min(level[0].mean(), level[-1].mean()) + (level[0].mean() + level[-1].mean()) / 2)
    middle = level[len(level) * 2 // 5 : len(level) * 7 // 10 : 2] > 0.6
    strokes = np.count_nonzero(middle[:, 1:] & ~middle[:, :-1], axis=1).max(initial=0)
    if clutter > 0.42 or strokes < max(3, 0.9 * (right - left) / height):
        return None
    return Strip(left, top, right, bottom, (255 - 255 * level).astype(np.uint8), cut_left, True, clutter)


def _without_shadows(strips: list[Strip]) -> list[Strip]:
    """Drop strips that lie inside a better one: the gaps between its letters, its dots and its accents."""
    kept: list[Strip] = []
    for strip in sorted(strips, key=lambda strip: strip.area * (strip.clutter - 0.5)):
        if not any(2 * _overlap(strip, other) > strip.area for other in kept):
            kept.append(strip)
    return kept


def _overlap(one: Strip, other: Strip) -> int:
    across = min(one.right, other.right) - max(one.left, other.left)
    down = min(one.bottom, other.bottom) - max(one.top, other.top)
    return max(0, across) * max(0, down)
