"""Train the chapter model on the marked transcripts and slide lectures, and write its weights."""

import argparse
from pathlib import Path

import msgspec

import sitegen.chapters
from sitegen.chapters.weights import WEIGHTS_FILE, Weights
from training import corpus
from training.chapters.boundaries import BoundaryTrainer, with_slides
from training.chapters.lectures import SLIDE_SOURCE, marked_lectures
from training.chapters.titles import TitleTrainer


def train(boundaries: BoundaryTrainer, titles: TitleTrainer) -> Weights:
    slide_rows = boundaries.slide_rows(boundaries.speech(unseen=SLIDE_SOURCE))
    return Weights(
        with_slides(boundaries.speech(), list(slide_rows.values())), titles.train(boundaries.lectures)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    corpus.add_data_option(parser)
    parser.add_argument(
        "--output", type=Path, default=Path(sitegen.chapters.__file__).with_name(WEIGHTS_FILE)
    )
    arguments = parser.parse_args()
    lectures = marked_lectures(arguments.data)
    weights = train(BoundaryTrainer(lectures), TitleTrainer(lectures))
    arguments.output.write_bytes(msgspec.json.encode(weights) + b"\n")
    print(f"{arguments.output}: {arguments.output.stat().st_size // 1000} kB, from {len(lectures)} lectures")


if __name__ == "__main__":
    main()
