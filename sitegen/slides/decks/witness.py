"""How much of a deck's page a picture from the video shows. The rest of the page is never published."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from operator import or_

import cv2
import numpy as np
from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import extractOne

from sitegen.media.frames import Picture
from sitegen.slides.decks.match import homography
from sitegen.slides.decks.page import Page
from sitegen.slides.lines import Line
from sitegen.slides.pictures import decode, inside_bars
from sitegen.text.words import fold

WIDEST = 960  # Pixels at which a page is compared.
WINDOW = 13  # About one letter.
ALIKE = 0.7  # The correlation that a window's strokes must reach.
SLIGHTEST = 0.06  # The least loss of correlation that is another letter.
LEAST_MISSING = 12  # Pixels of stroke: less than a digit of small print.
MISPLACED = 0.05  # The share of the page that is missing.
RECOLOURED = 40  # Grey levels, in any one colour.

_PIECE = re.compile(r"[\u3000-\u9fff]|[^\W\d_\u3000-\u9fff]+|\d+")


@dataclass(frozen=True, slots=True)
class Comparison:
    page: Page
    drawn: bytes  # The page's picture, if it has one.
    frame: bytes
    read: tuple[Line, ...]  # By OCR, in the frame.


def as_shown(comparison: Comparison) -> Page:
    """The page if the frame shows all of it; otherwise its words that the frame shows, and no picture."""
    cv2.setNumThreads(1)
    page = comparison.page
    kept = _words_read(page.sheet.lines, comparison.read)
    if comparison.drawn:
        gone = missing(*(decode(data, cv2.IMREAD_COLOR) for data in (comparison.drawn, comparison.frame)))
        if not gone.any():
            return page
        # Where the page could not be laid over the frame, a word that seems to be there is chance.
        if gone.mean() < MISPLACED:
            in_sight = [_words_in_sight(line, gone) for line in page.sheet.lines]
            kept = [list(map(or_, *marks)) for marks in zip(kept, in_sight, strict=True)]
    return replace(page, sheet=page.sheet.keeping(kept), image="")


def missing(page: Picture, frame: Picture) -> Picture:
    """The pixels of a page's strokes that the frame lacks, or has in another colour. Both are in colour."""
    masks = []
    for placement in _placements(_grey(page), _grey(frame)):
        masks.append(_missing_at(page, frame, placement))
        if not masks[-1].any():
            break
    return min(masks, key=lambda mask: mask.mean())


def _words_in_sight(line: Line, gone: Picture) -> list[bool]:
    height, width = gone.shape
    rows = gone[max(0, int(line.top * height)) : int(line.bottom * height) + 1]
    spans = (slice(max(0, int(word.left * width)), int(word.right * width) + 1) for word in line.words)
    return [not rows[:, span].any() for span in spans]


def _words_read(lines: Sequence[Line], read: Sequence[Line]) -> list[list[bool]]:
    """Which of a page's words OCR found. Each word on the screen vouches for only one."""
    screen = " ".join(_pieces(" ".join(line.text for line in read)))
    unused = Counter(screen.split())

    def likeness(number: int) -> tuple[float, int]:
        text = " ".join(_pieces(lines[number].text))
        return fuzz.partial_ratio(text, screen), len(text)

    kept = [[False] * len(line.words) for line in lines]
    for number in sorted(range(len(lines)), key=likeness, reverse=True):
        words, left = [_pieces(word.text) for word in lines[number].words], unused.copy()
        found = [sum(_take(piece, left) for piece in word) == len(word) for word in words]
        letters = [sum(map(len, word)) for word in words]
        if 2 * np.dot(found, letters) >= sum(letters):
            # Nothing vouches for a symbol but the rest of its line.
            kept[number] = [seen if word else all(found) for seen, word in zip(found, words, strict=True)]
            unused = left
    return kept


def _pieces(text: str) -> list[str]:
    return _PIECE.findall(fold(text))


def _take(piece: str, unused: Counter[str]) -> bool:
    slips = 0 if piece.isdigit() else len(piece) // 6
    nearest = extractOne(piece, list(+unused), scorer=Levenshtein.distance, score_cutoff=slips)
    if nearest:
        unused[nearest[0]] -= 1
    return bool(nearest)


def _grey(picture: Picture) -> Picture:
    return cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)


def _scaling(across: float, down: float) -> Picture:
    return np.array([[across, 0, (across - 1) / 2], [0, down, (down - 1) / 2], [0, 0, 1]])


def _placements(page: Picture, frame: Picture) -> Iterator[Picture]:
    """Ways in which the page may lie in the frame, as maps from its pixels to the frame's."""
    across, down = frame.shape[1] / page.shape[1], frame.shape[0] / page.shape[0]
    yield _scaling(across, down)
    if abs(across / down - 1) > 0.01:  # Between bars that were not cut off.
        fitted = _scaling(scale := min(across, down), scale)
        fitted[:2, 2] += (across - scale) * page.shape[1] / 2, (down - scale) * page.shape[0] / 2
        yield fitted
    rows, columns = inside_bars(page)
    if (lit := page[rows, columns]).shape != page.shape:
        shift = np.array([[1, 0, -columns.start], [0, 1, -rows.start], [0, 0, 1]])
        yield _scaling(frame.shape[1] / lit.shape[1], frame.shape[0] / lit.shape[0]) @ shift
    if (warp := homography(page, frame)) is not None:
        yield _upright(warp, page)
        yield warp


def _upright(warp: Picture, page: Picture) -> Picture:
    """A window only moves and scales a page, so the rest of a map is the keypoints' error."""
    inked = np.argwhere(np.abs(cv2.Laplacian(page, cv2.CV_16S)) > 8)[None, ::20, ::-1].astype(np.float32)
    moved = cv2.perspectiveTransform(inked, warp)
    scale = np.sqrt(moved.var(axis=1).sum() / inked.var(axis=1).sum())
    left, top = (moved.mean(axis=1) - scale * inked.mean(axis=1)).ravel()
    return np.array([[scale, 0, left], [0, scale, top], [0, 0, 1]])


def _missing_at(page: Picture, frame: Picture, placement: Picture) -> Picture:
    # At the size that the page has in the frame, so that neither is sharper than the other.
    shrink = min(max(np.sqrt(abs(np.linalg.det(placement[:2, :2]))), 0.25), WIDEST / page.shape[1], 1.0)
    small = cv2.resize(page, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
    warp = placement @ _scaling(1 / shrink, 1 / shrink)
    # The first pulls from afar, and the second is not misled by a large patch.
    for aspect in (_grey, _detail):
        warp = _refined(aspect(small), aspect(frame), warp)
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    view = cv2.warpPerspective(frame, warp, small.shape[1::-1], flags=flags, borderMode=cv2.BORDER_REPLICATE)
    drawn, seen = _detail(small), _detail(view)
    strokes = np.abs(drawn) > 4
    edge = max(3, len(strokes) // 100)
    strokes[:edge] = strokes[-edge:] = strokes[:, :edge] = strokes[:, -edge:] = False
    likeness, bold = _likeness(drawn, seen), strokes & (np.abs(drawn) > 12)
    # In a sharp frame, bold strokes match so closely that a 7 can be told from a question mark.
    noise = 1 - float(np.quantile(likeness[bold], 0.25)) if bold.any() else 1.0
    altered = bold & (likeness < 1 - max(SLIGHTEST, 6 * noise))
    gone = altered | (strokes & ((likeness < ALIKE) | _recoloured(small, view)))
    crowd = cv2.boxFilter(gone.astype(np.float32), -1, (WINDOW, WINDOW), normalize=False)
    return gone & (crowd >= LEAST_MISSING)


def _refined(page: Picture, frame: Picture, warp: Picture) -> Picture:
    """Keypoints place a page to within a few pixels; this brings it to a fraction of one."""
    stop = cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 1e-3
    rows, motion = (3, cv2.MOTION_HOMOGRAPHY) if warp[2, :2].any() else (2, cv2.MOTION_AFFINE)
    try:
        found = cv2.findTransformECC(page, frame, warp[:rows].astype(np.float32), motion, stop)[1]
    except cv2.error:  # They are too unlike for it.
        return warp
    return np.vstack([found, warp[rows:]])


def _detail(picture: Picture) -> Picture:
    grey = _grey(picture).astype(np.float32)
    return cv2.GaussianBlur(grey, (0, 0), 1.0) - cv2.GaussianBlur(grey, (0, 0), 2.5)


def _likeness(drawn: Picture, seen: Picture) -> Picture:
    """Each window's correlation, at the best of a few small shifts. Far fainter strokes count for less."""

    def mean(values: Picture) -> Picture:
        return cv2.blur(values, (WINDOW, WINDOW))

    strength, trace = mean(drawn * drawn), mean(seen * seen)
    best = np.zeros_like(drawn)
    for shift in ((down, across) for down in (-1, 0, 1) for across in (-1, 0, 1)):
        energy = strength * np.maximum(np.roll(trace, shift, (0, 1)), 0.1 * strength)
        best = np.maximum(best, mean(drawn * np.roll(seen, shift, (0, 1))) / np.sqrt(np.abs(energy) + 1e-3))
    return best


def _recoloured(page: Picture, view: Picture) -> Picture:
    """Where colours differ by more than they do all over, as when the right option is marked in green."""
    wanted, found = (cv2.GaussianBlur(one, (0, 0), 2.5).astype(np.float32) for one in (page, view))
    error = np.zeros(page.shape[:2], np.float32)
    for channel in range(3):
        ours, theirs = wanted[:, :, channel], found[:, :, channel]
        ours, theirs = ours - np.median(ours[::4, ::4]), theirs - np.median(theirs[::4, ::4])
        marked = np.abs(ours) > RECOLOURED
        gain = np.median(theirs[marked] / ours[marked]) if marked.any() else 1.0
        error = np.maximum(error, np.abs(theirs - gain * ours))
    return error > RECOLOURED
