"""Placing a deck's pages in a lecture that has no picture."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise
from math import inf

import numpy as np
from numpy.typing import NDArray

from sitegen.model import Runner, Sentence, Slide, Span
from sitegen.slides.decks.page import Deck, Page
from sitegen.slides.decks.spoken import as_spoken, last_step_said, terms
from sitegen.slides.showings import Showing, builds_on, to_slides

# The share of spoken content words that come from the page on show.
FROM_THE_PAGE = 0.15
# Costs and evidence are in natural-log odds.
NEXT_PAGE, SKIPPED_PAGE, JUMP = 2.0, 1.5, 14.0
WORST_SENTENCE = -0.4
TALKED_ABOUT = 1.5
FITTING_DECK = -0.015  # For each content word of the lecture; an unrelated deck scores about -0.05.


def align_deck(
    deck: Deck,
    sentences: Sequence[Sentence],
    duration: float,
    language: str,
    runner: Runner,
    heard: Sequence[Span] = ((0.0, inf),),
) -> tuple[Slide, ...]:
    """The pages that are talked about, in the order and at the times that best explain the speech.

    Speech that is removed, being outside `heard`, helps to place the pages but publishes none.
    """
    build_ups = _build_ups(deck.pages, language)
    spoken = [_terms(sentence.text, language) for sentence in sentences]
    if not any(spoken) or not heard:
        return ()
    odds = _odds(spoken, [set(_terms(steps[-1].sheet.text, language)) for steps in build_ups])
    path = _best_path(odds)
    is_heard = np.array([_heard_text(sentence, heard) == sentence.text for sentence in sentences])
    runs: list[tuple[int, int]] = []
    evidence = 0.0
    for page, run in groupby(range(len(path)), path.__getitem__):
        rows = list(run)
        evidence += odds[rows, page].sum() - NEXT_PAGE
        if np.maximum(odds[rows, page], 0) @ is_heard[rows] >= TALKED_ABOUT and (
            not runs or runs[-1][1] != page
        ):
            runs.append((rows[0], page))
    if (not runs and is_heard.all()) or evidence < FITTING_DECK * sum(map(len, spoken)):
        runner.warn(
            "the deck does not match what is said, so it is left out. Check that it is this lecture's."
        )
        return ()

    def as_heard(number: int) -> Page:
        rows = [row for row, page in enumerate(path) if page == number]
        said = {term for row in rows for term in terms(_heard_text(sentences[row], heard), language)}
        # What came up before the start was still up after it.
        interrupted = any(not is_heard[row] and sentences[row].start > heard[0][0] for row in rows)
        return as_spoken(last_step_said(build_ups[number], said, language), said, interrupted, language)

    pages = {number: as_heard(number) for _, number in runs}
    edges = [*(sentences[row].start if row else 0.0 for row, _ in runs), duration]
    showings: list[Showing] = []
    for (start, end), (_, number) in zip(pairwise(edges), runs, strict=True):
        if (shown := pages[number]).sheet.lines:
            first = next((n for n, earlier in enumerate(showings) if earlier.page is shown), None)
            showings.append(Showing(start, end, shown.sheet, shown.image, shown, first))
    return to_slides(showings)


def _heard_text(sentence: Sentence, heard: Sequence[Span]) -> str:
    words = (w for w in sentence.words if any(start <= (w.start + w.end) / 2 <= end for start, end in heard))
    return "".join(word.text for word in words).strip()


def _build_ups(pages: Sequence[Page], language: str) -> list[list[Page]]:
    """The pages, each together with those after it that repeat it and add to it."""
    build_ups = [[pages[0]]]
    for last, page in pairwise(pages):
        if len(page.sheet.text) >= len(last.sheet.text) and builds_on(last.sheet, page.sheet, language):
            build_ups[-1].append(page)
        else:
            build_ups.append([page])
    return build_ups


def _terms(text: str, language: str) -> list[str]:
    return [term for term in terms(text, language) if not term.isdigit()]


def _odds(spoken: Sequence[Sequence[str]], pages: Sequence[set[str]]) -> NDArray[np.float64]:
    """For each sentence and page, how much likelier its words are with that page up than at any time."""
    counts = Counter(term for words in spoken for term in words)
    total = max(counts.total(), 1000)  # A short lecture's counts make every word look common.
    share = np.array([FROM_THE_PAGE / (len(words) + 10) for words in pages])
    gains = {
        term: np.log1p(share * [term in words for words in pages] * total / count)
        for term, count in counts.items()
    }
    odds = np.zeros((len(spoken), len(pages)))
    for row, words in zip(odds, spoken, strict=True):
        for term in sorted(set(words)):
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
