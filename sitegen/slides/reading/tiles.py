"""The tiles in which a video call shows its participants, with their names."""

import re
from collections.abc import Sequence
from itertools import combinations, groupby

import cv2
import numpy as np
from rapidfuzz import fuzz

from sitegen.media.frames import Picture
from sitegen.slides.lines import Line
from sitegen.slides.pictures import without_bars
from sitegen.text.lexicon import everywhere

DARK = 80  # Grey level. Calls write names on darker ground than this.
SMALL = 0.045  # The type of a name in a tile's corner, as a share of the picture's height.
TILE = 0.12  # The smallest tile's share of the picture's width or height.

_ASIDE = re.compile(r"[(\[].*|['’]s\b.*")  # "(she/her)", "'s iPad"
_NAME_WORD = re.compile(r"[^\W\d_][\w.,'’…-]*")


def names_in_gallery(lines: Sequence[Line], grey: Picture) -> list[Line]:
    """The participants' names, if the picture shows one or more tiles and no slide."""
    labels = [line for line in lines if not _is_incidental(line)]
    names = [line for line in labels if _is_name(line) or is_repeated(line, labels)]
    if not names or len(names) < 0.5 * len(labels) or np.mean([len(line.words) > 6 for line in labels]) > 0.2:
        return []
    if all(_is_alike(line, names[0]) for line in labels):
        return names if _is_lone_tile(names, grey) else []
    plain = _is_plain(grey)
    tiled = any(_are_in_two_tiles(*pair, aligned=plain) for pair in combinations(names, 2))
    if not tiled or _are_paragraphs(labels) or _has_heading(labels, plain):
        return []
    on_dark = np.mean([_ground(line, grey) < DARK for line in names]) >= 0.6
    has_faces = not plain or any(_is_initials(line) for line in lines)
    repeated = sum(is_repeated(line, labels) for line in names) >= 4 and all(map(_is_name, names))
    full_names = sum(len(line.words) > 1 for line in names) >= max(3, 0.7 * len(labels))
    return names if on_dark or (full_names and (has_faces or repeated)) else []


def without_tiles(picture: Picture, lines: Sequence[Line]) -> tuple[Picture, tuple[Line, ...]]:
    """A shared screen and its text, without the row or column of tiles that a call puts beside it."""
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    columns = _longest_run((grey[::4] > DARK).mean(axis=0) > 0.4)
    rows = _longest_run((grey[:, columns][:, ::4] > DARK).sum(axis=1) > 0.1 * (columns.stop - columns.start))
    height, width = grey.shape
    left, right = columns.start / width, columns.stop / width
    top, bottom = rows.start / height, rows.stop / height

    def is_shared(line: Line) -> bool:
        across, down = (line.left + line.right) / 2, (line.top + line.bottom) / 2
        return bool(left < across < right and top < down < bottom)

    beside = [line for line in lines if not is_shared(line) and not _is_incidental(line)]
    names = [line for line in beside if _is_name(line)]
    is_speaker = bool(names) and all(_is_alike(line, names[0]) and line.left > right for line in beside)
    if (
        (right - left) * (bottom - top) > 0.35
        and max(left, 1 - right, top, 1 - bottom) > 0.8 * TILE
        and len(names) >= 0.6 * len(beside)
        and all(line.size < SMALL for line in beside)
        and (is_speaker or any(_are_in_two_tiles(*pair) for pair in combinations(names, 2)))
    ):
        return picture[rows, columns], tuple(filter(is_shared, lines))
    return picture, tuple(line for line in lines if not _is_in_corner_tile(line, grey))


def is_repeated(line: Line, lines: Sequence[Line]) -> bool:
    """Whether a tile has the name twice: large in its middle, and small in its bottom left corner."""

    def in_one_tile(large: Line, small: Line) -> bool:
        return large.size > 1.3 * small.size and small.left < large.left and small.top > large.bottom

    twins = (other for other in lines if len(line.words) <= 6 and _is_alike(line, other))
    return any(in_one_tile(line, twin) or in_one_tile(twin, line) for twin in twins)


def usual_grey(grey: Picture) -> int:
    return int(np.bincount(grey.ravel()).argmax())


def _is_name(line: Line) -> bool:
    words = _ASIDE.sub("", line.text).split()
    if line.bulleted or not 0 < len(words) <= 5 or not all(map(_NAME_WORD.fullmatch, words)):
        return False
    # "Ludwig van Beethoven"
    return not any(word[0].islower() for word in (words[0], words[-1], *(w for w in words if len(w) > 3)))


def _is_initials(line: Line) -> bool:
    return len(line.text) <= 2 and line.text.isupper()


def _is_incidental(line: Line) -> bool:
    at_edge = line.size < SMALL and (line.bottom < 0.1 or line.top > 0.9)
    is_speck = len(line.text) <= 3 and line.text.islower()  # What OCR makes of a face.
    return (
        _is_initials(line)
        or is_speck
        or (at_edge and any(w.text.casefold() in everywhere().menus for w in line.words))
    )


def _is_alike(one: Line, other: Line) -> bool:
    return fuzz.ratio(_ASIDE.sub("", one.text), _ASIDE.sub("", other.text)) >= 80


def _is_plain(grey: Picture) -> bool:
    grey = without_bars(grey)
    return bool((np.abs(grey.astype(int) - usual_grey(grey)) <= 6).mean() >= 0.7)


def _ground(line: Line, grey: Picture) -> float:
    height, width = grey.shape
    rows = slice(max(0, int(line.top * height) - 1), int(line.bottom * height) + 2)
    behind = grey[rows, max(0, int(line.left * width) - 1) : int(line.right * width) + 2]
    # Light letters on a dark tag cover less of it than dark letters leave of light ground.
    return float(np.quantile(behind, 0.4))


def _is_in_corner_tile(line: Line, grey: Picture) -> bool:
    """Whether it names whoever speaks, in the tile that a call lays over a light slide."""
    in_corner = line.left > 0.75 and line.bottom < 0.3 and line.size < SMALL
    return in_corner and _is_name(line) and _ground(line, grey) < DARK < usual_grey(grey)


def _is_lone_tile(names: Sequence[Line], grey: Picture) -> bool:
    name = max(names, key=lambda line: line.top)
    in_corner = name.size < SMALL and name.top > 0.8 and name.left < 0.2
    in_middle = abs(name.left + name.right - 1) < 0.1 and abs(name.top + name.bottom - 1) < 0.3
    return in_corner or (in_middle and usual_grey(grey) < DARK and _is_plain(grey))


def _are_in_two_tiles(one: Line, other: Line, aligned: bool = True) -> bool:
    """Whether two names are of one size and a tile apart; if `aligned`, in one row or column too."""
    across = min(abs(one.left - other.left), abs(one.left + one.right - other.left - other.right) / 2)
    near, far = sorted((across, abs(one.top - other.top)))
    return (
        (near < 0.02 or not aligned)
        and far > TILE
        and max(one.size / other.size, other.size / one.size) < 1.4
    )


def _has_heading(labels: Sequence[Line], plain: bool) -> bool:
    largest = max(labels, key=lambda line: line.size)
    if is_repeated(largest, labels):
        return False
    large = [line for line in labels if line.size > 0.8 * largest.size]
    if all(line.top < 0.15 for line in large):
        return True
    # Among cameras, the one name that is large belongs to somebody whose camera is off.
    return len(large) == 1 and (plain or not _is_name(largest))


def _are_paragraphs(labels: Sequence[Line]) -> bool:
    """Whether many lines stand close above another, and are not a list of the names in the tiles."""

    def is_close(one: Line, other: Line) -> bool:
        beside = one.left > other.right or other.left > one.right
        return not beside and abs(one.top - other.top) < 2.2 * max(one.size, other.size)

    alone = [
        line for line in labels if not any(other is not line and is_close(line, other) for other in labels)
    ]
    crowded = [line for line in labels if not any(_is_alike(line, other) for other in alone)]
    return len(crowded) >= 0.25 * len(labels)


def _longest_run(marks: Picture) -> slice:
    runs = [list(run) for marked, run in groupby(range(len(marks)), marks.__getitem__) if marked]
    longest = max(runs, key=len, default=[0])
    return slice(longest[0], longest[-1] + 1)
