"""Titles of the marked chapters against their authors', on lectures that shaped no title model."""

import argparse
from collections.abc import Callable
from dataclasses import replace
from statistics import fmean

from benchmarks.chapters import print_table, source_means
from sitegen.chapters.titles.choose import choose_titles
from sitegen.chapters.titles.keyphrases import key_phrases
from sitegen.chapters.titles.weights import title_weights
from sitegen.model import Span
from training import corpus
from training.chapters.lectures import SLIDE_SOURCE, Marked, marked_lectures
from training.chapters.scores import rouge_1
from training.titles.split import HELD_OUT, is_held_out


def spans(one: Marked) -> list[Span]:
    return [(chapter.start, chapter.end) for chapter in one.chapters]


def titles(one: Marked, **lacking: None) -> list[str]:
    material = replace(one.material, **lacking)
    return [choice.title for choice in choose_titles(material, spans(one), title_weights())]


def phrases(one: Marked) -> list[str]:
    return [
        ", ".join(found) for found in key_phrases(one.material.transcript, one.material.slides, spans(one))
    ]


METHODS: dict[str, Callable[[Marked], list[str]]] = {
    "MMToC's three key phrases": phrases,
    "picked, as in other languages": lambda one: titles(one, writer=None, meanings=None),
    "picked, as with --quality fast": lambda one: titles(one, writer=None),
    "default": titles,
}


def scores(found: dict[Marked, list[str]]) -> list[float]:
    means = source_means(
        {
            one: fmean(rouge_1(title, marked.title) for title, marked in zip(own, one.chapters, strict=True))
            for one, own in found.items()
        }
    )
    spoken = [means[source] for source in HELD_OUT]
    return [*spoken, fmean(spoken), means[SLIDE_SOURCE]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    corpus.add_data_option(parser)
    parser.add_argument("--list", action="store_true", help="print each title beside the marked one")
    arguments = parser.parse_args()
    lectures = [one for one in marked_lectures(arguments.data) if is_held_out(one)]
    found = {name: {one: method(one) for one in lectures} for name, method in METHODS.items()}
    rows = [(name, scores(each)) for name, each in found.items()]
    print_table("ROUGE-1 F", (*HELD_OUT, "transcripts", SLIDE_SOURCE), rows)
    if arguments.list:
        for one, own in found["default"].items():
            for title, marked in zip(own, one.chapters, strict=True):
                print(f"{one.source}: {title} <- {marked.title}")


if __name__ == "__main__":
    main()
