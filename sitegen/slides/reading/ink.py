"""Measuring how a word is drawn."""

import cv2
import numpy as np

from sitegen.media.frames import Picture
from sitegen.slides.lines import Box, PlacedWord


def measured_word(text: str, grey: Picture, box: Box, confidence: float = 1.0) -> PlacedWord:
    """A word in a box of a picture, with its ink and underline measured there."""
    height, width = grey.shape
    left, top, right, bottom = box
    tall = max(1, round((bottom - top) * height))
    first_row, first_column = max(0, int(top * height)), max(0, int(left * width))
    crop = grey[first_row : first_row + tall * 4 // 3 + 1, first_column : int(right * width) + 1]
    if not crop.size:
        return PlacedWord(text, left, right, 0.0, False, confidence)
    contrast = cv2.absdiff(crop, np.full_like(crop, np.median(crop)))
    inked = contrast > contrast.max() // 2
    unbroken = inked[tall * 3 // 4 :].mean(axis=1) > 0.95
    # A thick band is the edge of a coloured box, and a short word's serifs can touch.
    underlined = len(text) > 2 and 0 < unbroken.sum() <= tall / 6 + 1
    ink = np.count_nonzero(inked[:tall]) / len(text) / height**2
    return PlacedWord(text, left, right, float(ink), bool(underlined), confidence)
