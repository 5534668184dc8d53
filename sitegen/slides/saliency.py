"""MMToC's visual saliency of words (Biswas, Gandhi and Deshmukh 2015, sections 3.2 and 3.3)."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from sitegen.model import SlideWord
from sitegen.slides.lines import CAPITAL_HEIGHT, SMALL_LETTER_HEIGHT, SMALL_LETTERS, Line, Sheet

Table = NDArray[np.float64]

FEATURES = ("location", "boldness", "underlineness", "capitalization", "isolation", "padding", "size")
PAPER_WEIGHTS = (1.0015, 1.1250, 0.6605, 0.4612, 0.2291, 0.0232, 0.6050)
SPREAD_ACROSS, SPREAD_DOWN = 0.25, 0.16


def features(sheets: Sequence[Sheet]) -> list[Table]:
    """For each slide, a row of the seven features for each word, scaled from 0 to 1 across the lecture."""
    # Measured from where the text starts, since a letterboxed slide does not start at the frame's edge.
    corner = (
        min((line.left for sheet in sheets for line in sheet.lines), default=0.0),
        min((line.top for sheet in sheets for line in sheet.lines), default=0.0),
    )
    tables = [np.array(list(_rows(sheet.lines, corner))).reshape(-1, len(FEATURES)) for sheet in sheets]
    if not any(map(len, tables)):
        return tables
    everything = np.concatenate(tables)
    # One oversized word would otherwise squeeze all the others towards zero.
    low, high = everything.min(axis=0), np.quantile(everything, 0.995, axis=0)
    high = np.where(high > low, high, everything.max(axis=0))
    return [np.minimum((table - low) / np.where(high > low, high - low, 1), 1) for table in tables]


def salient_words(sheets: Sequence[Sheet]) -> list[tuple[SlideWord, ...]]:
    scores = [table @ PAPER_WEIGHTS for table in features(sheets)]
    highest = max((score.max(initial=0) for score in scores), default=0) or 1
    return [
        tuple(
            SlideWord(
                word.text, number, round(line.size, 4), round(float(value), 4), round(word.confidence, 2)
            )
            for (number, line, word), value in zip(
                ((number, line, word) for number, line in enumerate(sheet.lines) for word in line.words),
                score / highest,
                strict=True,
            )
        )
        for sheet, score in zip(sheets, scores, strict=True)
    ]


def _rows(lines: Sequence[Line], corner: tuple[float, float]) -> Iterator[tuple[float, ...]]:
    spaces = [_space_around(line, lines) for line in lines]
    usual_space = sum(spaces) / max(1, len(spaces)) or 1
    for line, space in zip(lines, spaces, strict=True):
        for word in line.words:
            across, down = (word.left - corner[0]) / SPREAD_ACROSS, (line.top - corner[1]) / SPREAD_DOWN
            has_small_letter = not SMALL_LETTERS.isdisjoint(word.text)
            yield (
                math.exp(-(across**2 + down**2) / 2),
                word.ink,
                word.underlined,
                word.text.isupper() and len(word.text) > 1,
                1 / (len(lines) * len(line.words)),
                space / usual_space,
                line.size * (SMALL_LETTER_HEIGHT if has_small_letter else CAPITAL_HEIGHT),
            )


def _space_around(line: Line, lines: Sequence[Line]) -> float:
    above = max((other.bottom for other in lines if other.bottom <= line.top), default=0.0)
    below = min((other.top for other in lines if other.top >= line.bottom), default=1.0)
    return line.top - above + below - line.bottom
