"""Which page of the deck a picture from the video shows."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np
from rapidfuzz import fuzz

from sitegen.media.frames import Picture
from sitegen.slides.decks.page import Deck, Page
from sitegen.slides.finding import cells
from sitegen.slides.pictures import decode, without_bars

CANDIDATES = 5
CLEAR_AGREEMENT, FULL_AGREEMENT = 0.8, 0.99
GLANCE = (32, 24)


class Matcher:
    """Finds a picture's page: likely pages by their text and look, then the one that it fits best."""

    def __init__(self, deck: Deck, picture: Callable[[str], Path]) -> None:
        from sklearn.feature_extraction.text import TfidfVectorizer

        self._pages, self._path = deck.pages, picture
        # Pieces of words survive a misread letter.
        self._vectoriser = TfidfVectorizer(analyzer="char_wb", ngram_range=(4, 4), sublinear_tf=True)
        self._texts = [page.sheet.text for page in deck.pages]
        self._view = lru_cache(maxsize=64)(self._load)
        self._glances = np.array([_glance(self._load(page.image)) for page in deck.pages if page.image])

    def pages_of(self, seen: Sequence[tuple[str, str]]) -> list[Page | None]:
        """The deck's page for each slide, given as its text and the name of its picture."""
        # The last text keeps the vocabulary from being empty.
        vectors = self._vectoriser.fit_transform([*self._texts, *(text for text, _ in seen), "none"])
        likeness = (vectors[len(self._texts) : -1] @ vectors[: len(self._texts)].T).toarray()
        return [self._page_of(text, image, row) for (text, image), row in zip(seen, likeness, strict=True)]

    def _page_of(self, text: str, image: str, likeness: Picture) -> Page | None:
        if not self._glances.size:
            best = int(likeness.argmax())
            return self._pages[best] if likeness[best] >= 0.5 else None
        view = self._load(image)
        by_text = [
            n for n in np.argsort(-likeness)[:CANDIDATES] if likeness[n] >= max(0.15, likeness.max() / 2)
        ]
        numbers = sorted({*by_text, *np.argsort(-self._glances @ _glance(view))[:3]})
        agreement = {n: _agreement(view, self._view(self._pages[n].image)) for n in numbers}
        if max(agreement.values()) < CLEAR_AGREEMENT:
            for n in numbers:
                page = self._view(self._pages[n].image)
                agreement[n] = max(agreement[n], _agreement(_laid_over(view, page), page))
        best = int(max(numbers, key=lambda n: likeness[n] + 2 * agreement[n]))
        # A deck's template alone makes sparse pages look alike, so their words must not disagree.
        wordless = min(len(text), len(self._texts[best])) < 8
        # OCR also reads a page's figures, whose words are not in the deck's text.
        contained = fuzz.token_set_ratio(text, self._texts[best]) >= 80
        fits = wordless or contained or likeness[best] >= 0.2
        if agreement[best] >= (CLEAR_AGREEMENT if fits else FULL_AGREEMENT):
            return self._pages[best]
        return (
            self._pages[best] if likeness[best] >= 0.3 and likeness[best] + agreement[best] >= 0.65 else None
        )

    def _load(self, image: str) -> Picture:
        picture = without_bars(decode(self._path(image).read_bytes()))
        return cv2.resize(picture, (2 * cells.WIDTH, 2 * cells.HEIGHT), interpolation=cv2.INTER_AREA)


def _glance(view: Picture) -> Picture:
    small = cv2.resize(view, GLANCE, interpolation=cv2.INTER_AREA).astype(np.float32).ravel()
    small -= small.mean()
    return small / (float(np.linalg.norm(small)) + 1e-6)


def _agreement(view: Picture, page: Picture) -> float:
    """The share of the two pictures' strokes that are in both."""
    view, page = (cv2.resize(one, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA) for one in (view, page))
    ink = cells.inked(view).sum() + cells.inked(page).sum()
    return float(1 - (cells.lost(view, page).sum() + cells.lost(page, view).sum()) / ink) if ink else 0.0


def _laid_over(view: Picture, page: Picture) -> Picture:
    """The view warped onto the page, for a slide that was filmed or shown in a window."""
    if (warp := homography(view, page)) is None:
        return view
    return cv2.warpPerspective(view, warp, page.shape[::-1], borderMode=cv2.BORDER_REPLICATE)


def homography(source: Picture, target: Picture) -> Picture | None:
    """The map from one picture's pixels to the other's, if they share enough keypoints."""
    finder = cv2.ORB.create(1200, nlevels=5, edgeThreshold=16, fastThreshold=8)
    (points, looks), (others, other_looks) = (finder.detectAndCompute(one, None) for one in (source, target))
    if min(len(points), len(others)) < 12:
        return None
    pairs = cv2.BFMatcher(cv2.NORM_HAMMING, crossCheck=True).match(looks, other_looks)
    if len(pairs) < 12:
        return None
    sources = np.array([points[pair.queryIdx].pt for pair in pairs])
    targets = np.array([others[pair.trainIdx].pt for pair in pairs])
    warp, inliers = cv2.findHomography(sources, targets, cv2.USAC_DEFAULT, 3)
    return None if warp is None or inliers.sum() < 12 else warp
