"""Decks: their headings, their alignment to speech, and MMToC's Rank-SVM trained on their headings."""

import argparse
from bisect import bisect_right
from pathlib import Path

import msgspec
import numpy as np

from sitegen.disk import write_whole
from sitegen.running.runner import open_runner
from sitegen.slides.decks.align import align_deck
from sitegen.slides.decks.deck import Deck, read_deck
from sitegen.slides.saliency import FEATURES, PAPER_WEIGHTS, features
from training.corpus import Talk, add_data_option, slide_lectures
from training.saliency import learn_weights
from training.slides import CACHE

TUNED_ON_EVERY = 2  # The alignment's costs, but not its test of fit, were set on every second lecture.


def saved_deck(path: Path) -> Deck:
    saved = CACHE / "decks" / f"{path.parent.name}.{path.name}.json"
    if not saved.exists():
        with open_runner(CACHE, jobs=1) as runner:
            write_whole(saved, msgspec.json.encode(read_deck(path, "en", runner)))
    return msgspec.json.decode(saved.read_bytes(), type=Deck)


def score_headings(data: Path) -> None:
    """Headings found from a PDF's layout, against the title boxes of the PowerPoint file it came from."""
    same = total = 0
    for path in sorted((data / "decks").glob("*.pdf")):
        found = saved_deck(path).pages
        true = saved_deck(path.with_suffix(".pptx")).pages
        titled = {page.sheet.title.replace(" ", "") for page in true}
        right = [page for page in found if page.sheet.title.replace(" ", "") in titled - {""}]
        same, total = same + len(right), total + sum(bool(page.sheet.title) for page in found)
    print(f"headings: {same} of the {total} found in the PDFs are titles in the PowerPoint files")


def right_share(talk: Talk, slides: list[tuple[float, int | None]]) -> float:
    """The share of the sentences spoken over a page for which that page is up."""
    times, marks = [start for start, _ in slides], [start for start, _ in talk.pages]
    verdicts = []
    for sentence in talk.sentences:
        middle = (sentence.start + sentence.end) / 2
        page = talk.pages[max(0, bisect_right(marks, middle) - 1)][1] - 1
        if page >= 0:
            verdicts.append(bool(slides) and slides[max(0, bisect_right(times, middle) - 1)][1] == page)
    return sum(verdicts) / len(verdicts)


def score_alignment(talks: list[Talk]) -> None:
    rows, refused = [], 0
    with open_runner(CACHE, jobs=1) as runner:
        for talk in talks:
            deck = saved_deck(talk.deck)
            aligned = align_deck(deck, talk.sentences, talk.duration, "en", runner)
            even = talk.duration / len(deck.pages)
            shown = {page - 1 for _, page in talk.pages}
            pages = {slide.page for slide in aligned}
            rows.append(
                [
                    right_share(talk, [(slide.start, slide.page) for slide in aligned]),
                    right_share(talk, [(n * even, page.number) for n, page in enumerate(deck.pages)]),
                    len(pages & shown) / max(1, len(pages)),
                    len(pages & shown) / len(shown - {-2}),
                ]
            )
            others = (saved_deck(other.deck) for other in talks if other is not talk)
            refused += sum(
                not align_deck(other, talk.sentences, talk.duration, "en", runner) for other in others
            )
            print(talk.name, np.round(rows[-1], 2), flush=True)
    for label, chosen in (("all", rows), ("not tuned on", rows[1::TUNED_ON_EVERY])):
        right, even, precision, recall = np.mean(chosen, axis=0)
        print(
            f"alignment ({label}): right page for {right:.2f} of sentences (even spacing {even:.2f}); "
            f"pages published: precision {precision:.2f}, recall {recall:.2f}"
        )
    print(f"another lecture's deck is refused {refused} times of {len(talks) * (len(talks) - 1)}")


def labelled_words(path: Path) -> list[tuple[np.ndarray, np.ndarray]]:
    """Each page's features, with its heading's words marked as the salient ones."""
    sheets = [page.sheet for page in saved_deck(path).pages]
    marks = [
        np.array([n < sheet.title_lines for n, line in enumerate(sheet.lines) for _ in line.words], bool)
        for sheet in sheets
    ]
    return [
        (table, mark)
        for table, mark in zip(features(sheets), marks, strict=True)
        if 0 < mark.sum() < len(mark)
    ]


def score_rank_svm(talks: list[Talk]) -> None:
    decks = [labelled_words(talk.deck) for talk in talks]

    def ordered(weights: np.ndarray, deck: list[tuple[np.ndarray, np.ndarray]]) -> float:
        return np.mean([((t[mark] @ weights)[:, None] > t[~mark] @ weights).mean() for t, mark in deck])

    rows = []
    for deck in decks:
        learned = learn_weights([page for other in decks if other is not deck for page in other])
        rows.append([ordered(weights, deck) for weights in (np.ones(7), np.array(PAPER_WEIGHTS), learned)])
    equal, paper, learned = np.mean(rows, axis=0)
    print(
        f"pairs in order, each deck left out: equal {equal:.3f}, paper's {paper:.3f}, learned {learned:.3f}"
    )
    weights = learn_weights([page for deck in decks for page in deck])
    print(
        "learned weights:", *(f"{name} {weight:.2f}" for name, weight in zip(FEATURES, weights, strict=True))
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_data_option(parser)
    data = parser.parse_args().data
    score_headings(data)
    score_alignment(slide_lectures(data))
    score_rank_svm(slide_lectures(data))


if __name__ == "__main__":
    main()
