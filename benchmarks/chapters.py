"""Chapter boundaries and titles against marked ones. No lecture is scored by weights that saw it."""

import argparse
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from statistics import fmean

from benchmarks import chapter_baselines as baselines
from sitegen.chapters.contents import find_starts
from sitegen.chapters.titles.choose import assign_titles, rank_options
from sitegen.chapters.titles.keyphrases import key_phrases
from sitegen.chapters.weights import BoundaryWeights
from sitegen.config import ChapterSettings
from training import corpus
from training.chapters.boundaries import BoundaryTrainer, fit_speech, with_slides
from training.chapters.lectures import SLIDE_SOURCE, Marked, marked_lectures
from training.chapters.scores import balanced_f1, boundary_f1, by_source, marks, pk, rouge_1
from training.chapters.titles import TitleTrainer

Starts = Mapping[Marked, Sequence[float]]

_TITLE_FOLDS = 3
_MODALITIES = {
    "without sound": ("sound",),
    "without cue phrases and phrasing": ("cue", "phrasing"),
    "without embeddings": ("meaning",),
    "without any text": ("cue", "phrasing", "meaning", "words"),
}


def held_out(
    trainer: BoundaryTrainer, speech: Mapping[str, BoundaryWeights], without: Sequence[str] = ()
) -> dict[Marked, BoundaryWeights]:
    """Each lecture's weights: speech from the other sources, and slides from the other slide lectures."""
    rows = trainer.slide_rows(speech[SLIDE_SOURCE])
    return {
        one: with_slides(speech[one.source], [rows[other] for other in rows if other is not one], without)
        if one in rows
        else speech[one.source]
        for one in trainer.lectures
    }


def run(weights: Mapping[Marked, BoundaryWeights], method: str = "combined", **changes: object) -> Starts:
    settings = ChapterSettings(method=method)
    return {
        one: find_starts(replace(one.material, **changes) if changes else one.material, settings, own)[0]
        for one, own in weights.items()
    }


def print_table(title: str, columns: Sequence[str], rows: Iterable[tuple[str, Sequence[float]]]) -> None:
    print(f"\n| {title} | {' | '.join(columns)} |\n|{'---|' * (len(columns) + 1)}")
    for name, values in rows:
        print(f"| {name} | {' | '.join(f'{value:.3f}' for value in values)} |", flush=True)


def source_means(values: Mapping[Marked, float]) -> dict[str, float]:
    return by_source([(one.source, value) for one, value in values.items()])


def measures(found: Starts) -> list[float]:
    scorers: list[Callable[[Sequence[float], Marked], float]] = [
        lambda starts, one: boundary_f1(starts, one.starts),
        lambda starts, one: boundary_f1(starts, one.starts, 30),
        lambda starts, one: pk(starts, one.starts, one.duration),
        lambda starts, one: balanced_f1(starts, one.starts, one.duration),
        lambda starts, one: (len(marks(starts)) + 1) / (len(marks(one.starts)) + 1),
    ]
    return [
        fmean(source_means({one: score(starts, one) for one, starts in found.items()}).values())
        for score in scorers
    ]


def only(found: Mapping[Marked, object], slides: bool) -> dict:
    return {one: value for one, value in found.items() if (one.source == SLIDE_SOURCE) == slides}


def score_boundaries(trainer: BoundaryTrainer) -> None:
    speech = {source: trainer.speech(source) for source in sorted({one.source for one in trainer.lectures})}
    weights = held_out(trainer, speech)
    methods = {
        "MMToC": run(weights, "mmtoc"),
        "learned model": run(weights, "educindex"),
        "default": run(weights),
    }
    plain = {
        "even spacing": baselines.even_spacing,
        "every slide change": baselines.every_slide,
        "LDA": baselines.lda,
        "LDA with saliency": baselines.lda_with_saliency,
        "MMToC, visual only": baselines.visual_only,
        "MMToC, speech only": baselines.speech_only,
        "MMToC, α = 0.25": partial(baselines.fixed_alpha, 0.25),
        "MMToC, α = 0.65": partial(baselines.fixed_alpha, 0.65),
        "MMToC, pronouns resolved": baselines.with_pronouns_resolved,
    }
    columns = ("F1 10 s", "F1 30 s", "Pk", "balanced F1", "found / marked")
    for title, slides, names in (("Slide lectures", True, plain), ("Transcripts", False, ["even spacing"])):
        found = {name: {one: plain[name](one.material) for one in only(weights, slides)} for name in names}
        found |= {name: only(starts, slides) for name, starts in methods.items()}
        print_table(title, columns, ((name, measures(starts)) for name, starts in found.items()))
    by_method = {
        name: source_means({one: boundary_f1(starts, one.starts) for one, starts in found.items()})
        for name, found in methods.items()
    }
    print_table(
        "F1 10 s", list(by_method["default"]), ((name, list(row.values())) for name, row in by_method.items())
    )

    variants = {
        "default": methods["default"],
        "without the picture": run(only(weights, True), slides=()) | only(methods["default"], False),
    }
    rows = {source: trainer.speech_rows(source) for source in speech}
    for name, groups in _MODALITIES.items():
        lacking = {
            source: replace(own, english=fit_speech(rows[source], groups)) for source, own in speech.items()
        }
        variants[name] = run(held_out(trainer, lacking))
    neutral = {source: replace(own, english=own.any_language) for source, own in speech.items()}
    variants["as in other languages"] = run(held_out(trainer, neutral))
    table = (
        (name, [measures(only(found, slides))[0] for slides in (False, True)])
        for name, found in variants.items()
    )
    print_table("F1 10 s", ("transcripts", "slide lectures"), table)


def score_titles(trainer: TitleTrainer, lectures: list[Marked], listing: bool) -> None:
    with_decks = [one for one in lectures if one.source == SLIDE_SOURCE]
    sources = sorted({one.source for one in lectures} - {SLIDE_SOURCE})
    folds = [[one for one in lectures if one.source == source] for source in sources]
    folds += [with_decks[first::_TITLE_FOLDS] for first in range(_TITLE_FOLDS)]
    ours, papers = {}, {}
    for fold in folds:
        weights = trainer.train([one for one in lectures if one not in fold])
        for one in fold:
            ranked = [rank_options(one.material, words, weights) for words in trainer.words[one]]
            ours[one] = assign_titles(ranked, corpus.LANGUAGE, {}, ())
            spans = [(chapter.start, chapter.end) for chapter in one.chapters]
            papers[one] = [
                ", ".join(found) for found in key_phrases(one.material.transcript, one.material.slides, spans)
            ]

    def row(titles: Mapping[Marked, list[str]], stemmed: bool) -> list[float]:
        means = source_means(
            {
                one: fmean(
                    rouge_1(title, chapter.title, stemmed)
                    for title, chapter in zip(found, one.chapters, strict=True)
                )
                for one, found in titles.items()
            }
        )
        return [
            *(means[source] for source in sources),
            fmean(means[source] for source in sources),
            means[SLIDE_SOURCE],
        ]

    rows = [
        ("key phrases", row(papers, True)),
        ("titles", row(ours, True)),
        ("titles, unstemmed", row(ours, False)),
    ]
    print_table("ROUGE-1 F", (*sources, "transcripts", SLIDE_SOURCE), rows)
    if listing:
        for one, found in ours.items():
            for title, chapter in zip(found, one.chapters, strict=True):
                print(f"{one.source}: {title} <- {chapter.title}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    corpus.add_data_option(parser)
    parser.add_argument("--only", choices=["boundaries", "titles"])
    parser.add_argument("--list", action="store_true", help="print each title beside the marked one")
    arguments = parser.parse_args()
    lectures = marked_lectures(arguments.data)
    if arguments.only != "titles":
        score_boundaries(BoundaryTrainer(lectures))
    if arguments.only != "boundaries":
        score_titles(TitleTrainer(lectures), lectures, arguments.list)


if __name__ == "__main__":
    main()
