"""Train the boundary model on the marked transcripts and slide lectures, and write its weights."""

import argparse
from pathlib import Path

import msgspec

import sitegen.chapters
from sitegen.chapters.weights import WEIGHTS_FILE, BoundaryWeights
from training import corpus
from training.chapters.boundaries import BoundaryTrainer, slide_rows, with_slides
from training.chapters.examples import TRAINING_SLIDE_LECTURES, training_examples
from training.chapters.lectures import Marked, marked_lectures


def train_boundaries(data: Path, lectures: list[Marked]) -> BoundaryWeights:
    speech = BoundaryTrainer(training_examples(data, lectures)).speech()
    with_decks = [one for one in lectures if one.name in TRAINING_SLIDE_LECTURES]
    return with_slides(speech, slide_rows(speech, with_decks))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    corpus.add_data_option(parser)
    parser.add_argument(
        "--output", type=Path, default=Path(sitegen.chapters.__file__).with_name(WEIGHTS_FILE)
    )
    arguments = parser.parse_args()
    lectures = marked_lectures(arguments.data)
    weights = train_boundaries(arguments.data, lectures)
    arguments.output.write_bytes(msgspec.json.encode(weights) + b"\n")
    print(f"{arguments.output}: {arguments.output.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
