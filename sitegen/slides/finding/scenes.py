"""Joining stills into scenes: a slide with its build-up, its scrolling and what passes in front of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import cv2
import numpy as np

from sitegen.media.frames import Picture
from sitegen.slides.finding import cells
from sitegen.slides.finding.cells import CELL, COLUMNS, ROWS, Grid
from sitegen.slides.finding.stills import Still
from sitegen.slides.pictures import decode

INTERRUPTION_SECONDS = 20
NOTIFICATION_SECONDS = 12
MOMENT_SECONDS = 4.5  # About as long as it takes to notice the wrong window and to close it.
CAPTION_ROWS = slice(ROWS * 3 // 4, ROWS)


@dataclass(frozen=True, slots=True)
class Scene:
    start: float
    end: float
    still: Still  # Its last and fullest state.
    windows: tuple["Scene", ...] = ()  # Those that came up over it for a moment.


@lru_cache(maxsize=64)
def _picture(thumbnail: bytes) -> Picture:
    return decode(thumbnail)


def content(still: Still) -> Grid:
    return cells.unpack(still.content) & ~cells.unpack(still.moving)


def lost(old: Still, new: Still) -> Grid:
    """The cells of the old still's content that the new one no longer shows."""
    hidden = cells.unpack(new.moving) | cells.unpack(new.live)
    return cells.lost(_picture(old.thumbnail), _picture(new.thumbnail)) & content(old) & ~hidden


def caption_band(stills: Sequence[Still]) -> Grid:
    """Where burnt-in captions are: low cells whose text is often replaced while the rest stays."""
    replaced = [gone for pair in pairwise(stills) if cells.beyond_pointer(gone := lost(*pair))]
    low = [gone for gone in replaced if not cells.beyond_pointer(gone[: CAPTION_ROWS.start])]
    band = cells.nothing()
    if len(low) >= max(3, 0.3 * len(replaced)):
        busy_rows = np.sum(low, axis=(0, 2)) >= 2 * len(low)
        band[CAPTION_ROWS] = busy_rows[CAPTION_ROWS, None]
    return cells.grown(band)


def find_scenes(stills: Sequence[Still], end: float, captions: Grid) -> Iterator[Scene]:
    ends = [*(still.start for still in stills[1:]), end]
    first = 0
    while first < len(stills):
        last, shown, scrolled = first, stills[first], 0.0
        windows = []
        while last + 1 < len(stills):
            following = stills[last + 1]
            if _continues(shown, following, captions):
                last += 1
                seconds = ends[last] - following.start
                is_notification = seconds < NOTIFICATION_SECONDS and _in_corner(
                    lost(following, shown) & ~captions
                )
                is_flash = seconds <= MOMENT_SECONDS and _pops_up(shown, stills[last : last + 2], captions)
                if is_notification or is_flash:
                    windows.append(Scene(following.start, ends[last], following))
                else:
                    shown = following
            elif (back := _resumption(shown, stills, last + 1, captions)) is not None:
                covering = pairwise(stills[last + 1 : back + 1])
                windows += [Scene(one.start, after.start, one) for one, after in covering if one.is_drawn]
                last = back - 1
            elif (step := _scroll(shown, following)) and abs(scrolled + step) < 1:
                last, shown, scrolled = last + 1, following, scrolled + step
            else:
                break
        yield Scene(stills[first].start, ends[last], shown, tuple(windows))
        first = last + 1


def is_blank(still: Still) -> bool:
    """Whether there is nothing to see but the edges of the slide and of its bands of colour."""
    grid = content(still)
    ruled = (grid.mean(axis=1, keepdims=True) > 0.95) | (grid.mean(axis=0, keepdims=True) > 0.95)
    return not cells.beyond_pointer(grid & ~ruled)


def _continues(old: Still, new: Still, captions: Grid) -> bool:
    """Whether the new still keeps all that the old one shows."""
    if is_blank(old) or is_blank(new):
        return is_blank(old) and is_blank(new)
    gone = lost(old, new) & ~captions
    if gone.sum() > 0.3 * content(old).sum():
        return False
    return not cells.beyond_pointer(gone) or _in_corner(gone)


def _pops_up(shown: Still, following: Sequence[Still], captions: Grid) -> bool:
    """Whether the next still adds a window: what fills a large box, or the still after takes back."""
    added, *later = following
    if later and _continues(shown, later[0], captions):
        return not _continues(added, later[0], captions)
    differs = cv2.absdiff(_picture(shown.thumbnail), _picture(added.thumbnail)) > 8
    boxes = cv2.connectedComponentsWithStats(differs.astype(np.uint8))[2][1:]
    return any(area > max(0.6 * wide * tall, 0.05 * differs.size) for _, _, wide, tall, area in boxes)


def _in_corner(grid: Grid) -> bool:
    """Whether the cells, a pointer apart, lie where notifications and meeting controls pop up."""
    elsewhere = grid.copy()
    elsewhere[: ROWS // 4, COLUMNS * 2 // 3 :] = elsewhere[-ROWS // 4 :, COLUMNS * 2 // 3 :] = False
    return cells.beyond_pointer(grid) and not cells.beyond_pointer(elsewhere)


def _resumption(shown: Still, stills: Sequence[Still], first: int, captions: Grid) -> int | None:
    """Where the slide is whole again after a menu, a pop-up or a person has covered part of it."""
    top_rows = np.cumsum(content(shown).sum(axis=1)) < 0.3 * content(shown).sum()
    heading = content(shown) & top_rows[:, None]
    for position in range(first, len(stills)):
        still = stills[position]
        if still.start - stills[first].start > INTERRUPTION_SECONDS:
            break
        if position > first and _continues(shown, still, captions):
            return position
        gone = lost(shown, still)
        # What covers a slide is one compact thing; another slide's text differs all over.
        box = cells.filled(cells.grown(gone))
        if (
            not 0 < gone.sum() <= 0.5 * content(shown).sum()
            or gone[heading].sum() > 0.5 * heading.sum()
            or cells.changed(_picture(shown.thumbnail), _picture(still.thumbnail))[box].mean() < 0.5
        ):
            break
    return None


def _scroll(old: Still, new: Still) -> float:
    """By what share of its height a tall part of the picture has scrolled; zero if it has not."""
    gone = lost(old, new)
    rows, columns = np.flatnonzero(gone.sum(axis=1) > 1), np.flatnonzero(gone.sum(axis=0) > 1)
    if len(rows) < ROWS * 0.4 or len(columns) < 4:
        return 0.0
    box = np.s_[rows[0] * CELL : (rows[-1] + 1) * CELL, columns[0] * CELL : (columns[-1] + 1) * CELL]
    before, after = (cv2.blur(_picture(still.thumbnail), (3, 3))[box] for still in (old, new))
    half = len(before) // 2
    for top in (half - CELL, CELL):
        piece = before[top : top + half]
        _, score, _, (_, found) = cv2.minMaxLoc(cv2.matchTemplate(after, piece, cv2.TM_CCOEFF_NORMED))
        if score > 0.9 and found != top and piece.std() > 5:
            return (top - found) / len(before)
    return 0.0
