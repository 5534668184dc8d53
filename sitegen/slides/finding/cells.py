"""Comparing small grey pictures cell by cell, on one grid whatever the recording's size."""

import cv2
import numpy as np

from sitegen.media.frames import Picture
from sitegen.slides.lines import Box
from sitegen.slides.reading.strips import find_strips

WIDTH, HEIGHT = 480, 270
CELL = 10
ROWS, COLUMNS = HEIGHT // CELL, WIDTH // CELL
POINTER_CELLS = 3

Grid = Picture  # A truth value for each cell.


def nothing() -> Grid:
    return np.zeros((ROWS, COLUMNS), bool)


def pack(grid: Grid) -> bytes:
    return np.packbits(grid).tobytes()


def unpack(data: bytes) -> Grid:
    return np.unpackbits(np.frombuffer(data, np.uint8)).reshape(ROWS, COLUMNS).astype(bool)


def changed(one: Picture, other: Picture, step: int = 24) -> Grid:
    """Where a few pixels differ by more than compression explains."""
    return _means(cv2.threshold(cv2.absdiff(one, other), step, 100, cv2.THRESH_BINARY)[1]) >= 3


def inked(picture: Picture) -> Grid:
    """Where there is something to see: a letter, a line or an edge."""
    return _means((np.abs(_detail(picture)) > 6).astype(np.float32)) >= 0.06


def lost(old: Picture, new: Picture) -> Grid:
    """Where the old picture's strokes are not in the new one. A change of colour or light loses nothing."""
    before, after = _detail(old), _detail(new)
    on_strokes = (np.abs(before) > 6).astype(np.float32)
    before, after = before * on_strokes, after * on_strokes
    agreement, strength, trace = _means(before * after), _means(before * before), _means(after * after)
    gone: Grid = (agreement**2 < 0.4 * strength * trace) | (trace < 0.02 * strength)
    return gone & (_means(on_strokes) >= 0.06)


def is_drawn(picture: Picture) -> bool:
    """Whether a picture has the exactly even areas of a screen's contents, which a camera never gives."""
    lit = cv2.blur(picture, (31, 31)) > 20
    even = [
        ((along[8:] == along[:-8]) & (along[8:] == along[4:-4]))[keep[8:]]
        for along, keep in ((picture, lit), (picture.T, lit.T))
    ]
    return bool(lit.mean() < 0.25 or max(share.mean() for share in even) > 0.42)


def lettered(picture: Picture) -> Grid:
    """Where there are clean, long lines of text."""
    grid = nothing()
    for strip in find_strips(cv2.cvtColor(picture, cv2.COLOR_GRAY2BGR)):
        if strip.clutter < 0.2 and strip.right - strip.left > max(4 * (strip.bottom - strip.top), 4 * CELL):
            box = strip.left / WIDTH, strip.top / HEIGHT, strip.right / WIDTH, strip.bottom / HEIGHT
            grid[covered_by(box)] = True
    return grid


def covered_by(box: Box) -> tuple[slice, slice]:
    left, top, right, bottom = (max(0.0, edge) for edge in box)
    return slice(int(top * ROWS), int(bottom * ROWS) + 1), slice(
        int(left * COLUMNS), int(right * COLUMNS) + 1
    )


def grown(grid: Grid, cells: int = 1) -> Grid:
    return cv2.dilate(grid.astype(np.uint8), np.ones((2 * cells + 1,) * 2, np.uint8)).astype(bool)


def patches(grid: Grid) -> list[tuple[slice, slice]]:
    """The rows and columns that each connected patch spans."""
    boxes = cv2.connectedComponentsWithStats(grid.astype(np.uint8))[2][1:]
    return [(slice(top, top + tall), slice(left, left + wide)) for left, top, wide, tall, _ in boxes]


def filled(grid: Grid) -> Grid:
    """With each patch's box filled in: only the outline of a moving person changes."""
    whole = nothing()
    for box in patches(grid):
        whole[box] = True
    return whole


def beyond_pointer(grid: Grid) -> bool:
    """Whether the cells are more than a pointer's old and new places and a page number or clock."""
    spots = patches(grid)
    return len(spots) > 3 or any(max(grid[spot].shape) > POINTER_CELLS for spot in spots)


def _detail(picture: Picture) -> Picture:
    smooth = cv2.GaussianBlur(picture.astype(np.float32), (3, 3), 0)
    return smooth - cv2.blur(smooth, (7, 7))


def _means(values: Picture) -> Picture:
    return cv2.resize(values, (COLUMNS, ROWS), interpolation=cv2.INTER_AREA)
