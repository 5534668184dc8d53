"""Placing a deck's pages in a lecture that has no picture."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from sitegen.model import Runner, Sentence, Slide
from sitegen.slides.decks.page import Deck, Page
from sitegen.slides.showings import Showing, builds_on, to_slides
from sitegen.text.words import is_stop_word, stem, tokens

# The share of spoken content words that come from the page on show.
FROM_THE_PAGE = 0.15
# Costs and evidence are in natural-log odds.
NEXT_PAGE, SKIPPED_PAGE, JUMP = 2.0, 1.5, 14.0
WORST_SENTENCE = -0.4
TALKED_ABOUT = 1.5
FITTING_DECK = -0.015  # For each content word of the lecture; an unrelated deck scores about -0.05.


def spread_deck(deck: Deck, duration: float) -> tuple[Slide, ...]:
    """Every page for an equal time: a guess to prompt speech recognition with, never to publish."""
    length = duration / len(deck.pages)
    return to_slides(
        [
            Showing(n * length, (n + 1) * length, page.sheet, page.image, page)
            for n, page in enumerate(deck.pages)
        ]
    )


def align_deck(
    deck: Deck, sentences: Sequence[Sentence], duration: float, language: str, runner: Runner
) -> tuple[Slide, ...]:
    """The pages that are talked about, in the order and at the times that best explain the speech."""
    pages = _last_overlays(deck.pages, language)
    spoken = [_terms(sentence.text, language) for sentence in sentences]
    if not any(spoken):
        return ()
    odds = _odds(spoken, [set(_terms(page.sheet.text, language)) for page in pages])
    path = _best_path(odds)
    runs: list[tuple[int, int]] = []
    evidence = 0.0
    for page, run in groupby(range(len(path)), path.__getitem__):
        rows = list(run)
        evidence += odds[rows, page].sum() - NEXT_PAGE
        if np.maximum(odds[rows, page], 0).sum() >= TALKED_ABOUT and (not runs or runs[-1][1] != page):
            runs.append((rows[0], page))
    if not runs or evidence < FITTING_DECK * sum(map(len, spoken)):
        runner.warn(
            "the deck does not match what is said, so it is left out. Check that it is this lecture's."
        )
        return ()
    starts = [sentences[row].start if row else 0.0 for row, _ in runs]
    order = [page for _, page in runs]
    return to_slides(
        [
            Showing(
                start, end, pages[page].sheet, pages[page].image, pages[page], first if first < n else None
            )
            for n, (start, end, page) in enumerate(zip(starts, [*starts[1:], duration], order, strict=True))
            for first in [order.index(page)]
        ]
    )


def _last_overlays(pages: Sequence[Page], language: str) -> list[Page]:
    """Without the pages that the next one repeats and adds to."""
    return [
        page
        for page, following in zip(pages, [*pages[1:], None], strict=True)
        if not (
            following
            and len(following.sheet.text) >= len(page.sheet.text)
            and builds_on(page.sheet, following.sheet, language)
        )
    ]


def _terms(text: str, language: str) -> list[str]:
    words = tokens(text, language)
    return [stem(word, language) for word in words if not is_stop_word(word, language) and not word.isdigit()]


def _odds(spoken: Sequence[Sequence[str]], pages: Sequence[set[str]]) -> NDArray[np.float64]:
    """For each sentence and page, how much likelier its words are with that page up than at any time."""
    counts = Counter(term for terms in spoken for term in terms)
    total = max(counts.total(), 1000)  # A short lecture's counts make every word look common.
    share = np.array([FROM_THE_PAGE / (len(terms) + 10) for terms in pages])
    gains = {
        term: np.log1p(share * [term in terms for terms in pages] * total / count)
        for term, count in counts.items()
    }
    odds = np.zeros((len(spoken), len(pages)))
    for row, terms in zip(odds, spoken, strict=True):
        for term in sorted(set(terms)):
            row += gains[term] + np.log1p(-FROM_THE_PAGE)
    # A digression says nothing against the page that stays up.
    return np.maximum(odds, WORST_SENTENCE)


def _best_path(odds: NDArray[np.float64]) -> list[int]:
    """Viterbi's algorithm. Any page may come first, since a deck can span several lectures."""
    numbers = np.arange(odds.shape[1])
    ahead = numbers[:, None] - numbers
    cost = np.where(ahead > 0, np.minimum(NEXT_PAGE + SKIPPED_PAGE * (ahead - 1), JUMP), JUMP * (ahead < 0))
    best = odds[0] - np.minimum(SKIPPED_PAGE * numbers, JUMP / 2)
    sources = []
    for row in odds[1:]:
        options = best - cost
        sources.append(options.argmax(axis=1).astype(np.int16))
        best = options[numbers, sources[-1]] + row
    path = [int(best.argmax())]
    for source in reversed(sources):
        path.append(int(source[path[-1]]))
    return path[::-1]
