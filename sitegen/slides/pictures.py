"""Slide pictures as they are published."""

import cv2
import numpy as np

from sitegen.media.frames import Picture

SUFFIX = ".webp"
LARGEST = (1280, 960)
BLACK = 12


def within(picture: Picture, width: int, height: int) -> Picture:
    """A picture shrunk, if need be, to fit a size."""
    scale = min(width / picture.shape[1], height / picture.shape[0])
    if scale >= 1:
        return picture
    size = max(1, round(picture.shape[1] * scale)), max(1, round(picture.shape[0] * scale))
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA)


def encode(picture: Picture) -> bytes:
    from io import BytesIO

    from PIL import Image

    # OpenCV has no setting for WebP's effort, and the default takes twice as long for a tenth fewer bytes.
    image = Image.fromarray(cv2.cvtColor(within(picture, *LARGEST), cv2.COLOR_BGR2RGB))
    image.save(data := BytesIO(), "WEBP", quality=70, method=2)
    return data.getvalue()


def decode(data: bytes, flags: int = cv2.IMREAD_GRAYSCALE) -> Picture:
    picture = cv2.imdecode(np.frombuffer(data, np.uint8), flags)
    assert picture is not None
    return picture


def without_bars(picture: Picture) -> Picture:
    """Without black bars at the sides or above and below, even if a webcam tile sits in one."""
    return picture[inside_bars(picture)]


def inside_bars(picture: Picture) -> tuple[slice, slice]:
    whole = slice(0, picture.shape[0]), slice(0, picture.shape[1])
    lit = (picture if picture.ndim == 2 else cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)) > BLACK
    columns = np.flatnonzero(lit[::4].mean(axis=0) > 0.5)
    if len(columns) < 0.4 * lit.shape[1]:
        return whole
    across = slice(columns[0], columns[-1] + 1)
    rows = np.flatnonzero(lit[:, across][:, ::4].mean(axis=1) > 0.5)
    if len(rows) < 0.4 * lit.shape[0]:
        return whole
    down = slice(rows[0], rows[-1] + 1)
    # On a black slide, what is lit is a figure, and the thin strokes around it are the slide's text.
    outside = lit.astype(np.uint8)
    outside[down, across] = 0
    strokes = cv2.morphologyEx(outside, cv2.MORPH_TOPHAT, np.ones((len(lit) // 60 | 3,) * 2, np.uint8))
    return whole if strokes.mean() > 0.0015 else (down, across)
