"""What was on the screen without being shown to the class: a call's gallery, or a window for a moment."""

from collections.abc import Sequence

import numpy as np

from sitegen.model import Span
from sitegen.slides.finding.scenes import MOMENT_SECONDS
from sitegen.slides.finding.unique import Sighting, looks_the_same
from sitegen.slides.lines import Line
from sitegen.slides.pictures import decode
from sitegen.slides.reading.tiles import is_repeated, names_in_gallery, usual_grey
from sitegen.spans import length
from sitegen.text.words import fold, tokens

BRIEF_SECONDS = 10
STOPPING_SECONDS = 3  # A recorder's own window, as the recording ends.


def without_galleries(sightings: Sequence[Sighting], language: str) -> list[Sighting]:
    names = [names_in_gallery(seen.all_lines, decode(seen.still.thumbnail)) for seen in sightings]
    others = [seen for seen, found in zip(sightings, names, strict=True) if not found]
    taught = {word for seen in others for word in seen.sheet.vocabulary(language)}
    grounds = {_ground(seen) for seen in others if seen.sheet.title}

    def is_slide(seen: Sighting, labels: Sequence[Line]) -> bool:
        """A divider or a diagram can look like tiles, but shares words or colour with other slides."""
        if not labels or (seen.page and seen.page.sheet.lines):
            return True
        if any(is_repeated(label, labels) for label in labels):
            return False
        words = [fold(word) for label in labels for word in tokens(label.text, language)]
        is_divider = len(labels) == 1 and bool(seen.sheet.title) and _ground(seen) in grounds
        return is_divider or sum(word in taught for word in words) >= 0.7 * len(words)

    return [seen for seen, found in zip(sightings, names, strict=True) if is_slide(seen, found)]


def without_flashes(sightings: Sequence[Sighting], kept: Sequence[Span]) -> list[Sighting]:
    lasting = [seen for seen in sightings if _seconds(seen) > BRIEF_SECONDS]
    without_slides = length(kept) - sum(map(_seconds, sightings))

    def is_flash(number: int, seen: Sighting) -> bool:
        before, after = sightings[:number], sightings[number + 1 :]
        others = (*before, *after)
        # Where every slide is brief, a brief one is no accident.
        if _seconds(seen) > min(BRIEF_SECONDS, _pace([without_slides, *map(_seconds, others)]) / 2 + 0.5):
            return False
        if any(_seconds(other) > MOMENT_SECONDS and looks_the_same(seen, other) for other in others):
            return False
        if seen.end >= kept[-1][1] - 1:
            return bool(before or without_slides > 1) and _seconds(seen) <= STOPPING_SECONDS
        if _seconds(seen) <= MOMENT_SECONDS:
            return not (after and _pages_on(seen, after[0]))
        if seen.page or any(_is_laid_out_like(seen, other) for other in lasting):
            return False
        return bool(before and after and looks_the_same(before[-1], after[0]))

    return [seen for number, seen in enumerate(sightings) if not is_flash(number, seen)]


def _pace(lengths: Sequence[float]) -> float:
    """How long a picture usually stays up. By time and not by count, which a flurry of windows would sway."""
    ordered = np.sort(lengths)
    return float(ordered[np.argmax(ordered.cumsum() >= 0.4 * ordered.sum())])


def _seconds(seen: Sighting) -> float:
    return seen.end - seen.start


def _ground(seen: Sighting) -> int:
    return usual_grey(decode(seen.still.thumbnail))


def _pages_on(seen: Sighting, following: Sighting) -> bool:
    """Whether it is a whole page of the deck, passed on the way to a later one and not taken back."""
    return bool(seen.page and seen.page.image and following.page and following.page.number > seen.page.number)


def _is_laid_out_like(seen: Sighting, slide: Sighting) -> bool:
    if not (seen.sheet.title and slide.sheet.title):
        return False
    one, other = seen.sheet.lines[0], slide.sheet.lines[0]
    return abs(one.top - other.top) < 0.03 and 0.8 < one.size / other.size < 1.25
