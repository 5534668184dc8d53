"""Reading text from video frames, beside plain Tesseract, and finding the pages of projector shots."""

import argparse
import json
import re
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

import cv2
from PIL import Image

from benchmarks.peer_slides import cpu_seconds, plain_tesseract
from sitegen.running.runner import open_runner
from sitegen.slides import pictures
from sitegen.slides.decks.deck import read_deck
from sitegen.slides.decks.match import Matcher
from sitegen.slides.reading.read import read_picture
from training.corpus import add_data_option

TUNED_ON_EVERY = 4  # The thresholds were set while looking at every fourth frame.


def talk_frames(data: Path) -> Iterator[tuple[Path, str]]:
    for labels in sorted((data / "frames" / "talks").glob("*/ocr_result.json")):
        for frame in json.loads(labels.read_text()):
            if (path := labels.with_name(frame["name"])).exists():
                yield path, " ".join(box["transcription"] for box in frame["ocr_data"])


def words(text: str) -> Counter[str]:
    return Counter(re.findall(r"[a-z0-9]{3,}", text.lower()))


def our_text(path: Path) -> str:
    return "\n".join(line.text for line in read_picture(cv2.imread(str(path)), "en", path))


def score_reading(name: str, read: Callable[[Path], str], data: Path) -> None:
    started = cpu_seconds()
    pairs = [(words(read(path)), words(truth)) for path, truth in talk_frames(data)]
    seconds = (cpu_seconds() - started) / len(pairs)
    unseen = [pair for number, pair in enumerate(pairs) if number % TUNED_ON_EVERY]
    for label, chosen in (("all", pairs), ("not tuned on", unseen)):
        right = sum((found & truth).total() for found, truth in chosen)
        found, truth = (sum(pair[side].total() for pair in chosen) for side in (0, 1))
        print(
            f"{name}, {len(chosen)} frames ({label}): precision {right / found:.3f}, "
            f"recall {right / truth:.3f}, F1 {2 * right / (found + truth):.3f}, {seconds:.2f} CPU s a frame"
        )


def score_projector(data: Path) -> None:
    """The clean slides become one image-only PDF, in which each camera shot must find its own page."""
    shots = sorted((data / "frames" / "projector").glob("*.camera.jpg"))
    first, *others = (Image.open(str(shot).replace(".camera.", ".slide.")) for shot in shots)
    with tempfile.TemporaryDirectory() as folder, open_runner(Path(folder), jobs=1) as runner:
        first.save(path := Path(folder) / "deck.pdf", save_all=True, append_images=others, quality=90)
        seen = [
            (our_text(shot), runner.save_picture(pictures.encode(cv2.imread(str(shot))), pictures.SUFFIX))
            for shot in shots
        ]
        pages = Matcher(read_deck(path, "en", runner), runner.picture).pages_of(seen)
    missed = [
        shot.name
        for number, (shot, page) in enumerate(zip(shots, pages, strict=True))
        if not page or page.number != number
    ]
    print(f"projector: {len(shots) - len(missed)} of {len(shots)} shots find their page", *missed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_data_option(parser)
    parser.add_argument("parts", nargs="*", default=["sitegen", "tesseract", "projector"])
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    if "sitegen" in arguments.parts:
        score_reading("sitegen", our_text, arguments.data)
    if "tesseract" in arguments.parts:
        score_reading("plain Tesseract", lambda path: plain_tesseract(cv2.imread(str(path))), arguments.data)
    if "projector" in arguments.parts:
        score_projector(arguments.data)


if __name__ == "__main__":
    main()
