"""Slide changes and their cost, on course lecture 01 and on rendered lectures."""

import argparse
import json
import re
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import pypdfium2

from benchmarks.hour import webcam_hour
from benchmarks.peer_slides import cpu_seconds, detect_scenes, read_scenes
from sitegen.running.runner import open_runner
from sitegen.slides.find import find_slides, scan
from training.corpus import add_data_option, slide_lectures
from training.slides import as_recording, rendered_slides
from training.videos import showings

TOLERANCE = 2.0


@dataclass(frozen=True)
class Score:
    right: int = 0
    found: int = 0
    true: int = 0
    within_a_second: int = 0

    def __add__(self, other: "Score") -> "Score":
        return Score(*(a + b for a, b in zip(vars(self).values(), vars(other).values(), strict=True)))

    def __str__(self) -> str:
        return (
            f"F1 {2 * self.right / (self.found + self.true):.3f} ({self.right} right of {self.found} found, "
            f"{self.true} true; {self.within_a_second} within 1 s)"
        )


def score(found: Sequence[float], true: Sequence[float]) -> Score:
    """Starts matched one to one. The first slide's start is no change."""
    unmatched, errors = list(found[1:]), []
    for start in true[1:]:
        nearest = min(unmatched, key=lambda time: abs(time - start), default=None)
        if nearest is not None and abs(nearest - start) <= TOLERANCE:
            unmatched.remove(nearest)
            errors.append(abs(nearest - start))
    return Score(len(errors), len(found[1:]), len(true[1:]), sum(error <= 1 for error in errors))


def without_builds(lecture: Path) -> list[float]:
    """The page changes, less those to a page that has all the last one's words, in order, and more."""
    document = pypdfium2.PdfDocument(lecture / "slides.pdf")
    texts = [re.findall(r"[^\W\d]+", page.get_textpage().get_text_bounded()) for page in document]

    def is_build(old: list[str], new: list[str]) -> bool:
        rest = iter(new)
        return len(new) > len(old) > 0 and old[0] == new[0] and all(word in rest for word in old)

    changes = pairwise(showings(lecture))
    return [0.0, *(start for (_, old), (start, new) in changes if not is_build(texts[old], texts[new]))]


def score_rendered(data: Path, webcam: bool, every: int = 1) -> None:
    pages, slides = Score(), Score()
    for lecture in slide_lectures(data)[every - 1 :: every]:
        found = [slide.start for slide in rendered_slides(lecture.folder, webcam, again=True)]
        by_page = score(found, [start for start, _ in showings(lecture.folder)])
        by_slide = score(found, without_builds(lecture.folder))
        print(f"{lecture.name}: every page {by_page}; builds joined {by_slide}", flush=True)
        pages, slides = pages + by_page, slides + by_slide
    print(f"all: every page {pages}; builds joined {slides}")


class Stopwatch:
    def __init__(self) -> None:
        self.wall, self.cpu = time.perf_counter(), cpu_seconds()

    def __str__(self) -> str:
        return f"{time.perf_counter() - self.wall:.1f} s, {cpu_seconds() - self.cpu:.1f} CPU s"


def compare(video: Path, true: Sequence[float], jobs: int, peer: bool) -> None:
    recording = as_recording(video)
    kept = ((0.0, recording.probe.duration),)
    with tempfile.TemporaryDirectory() as folder, open_runner(Path(folder), jobs) as runner:
        watch = Stopwatch()
        scenes, _ = scan(recording, kept, runner)
        print(f"sitegen, changes: {watch}; {score([scene.start for scene in scenes], true)}", flush=True)
        slides = find_slides(recording, None, "en", kept, runner)
        print(f"sitegen, with text and pictures: {watch}; {score([slide.start for slide in slides], true)}")
    if peer:
        watch = Stopwatch()
        spans = detect_scenes(video)
        print(f"PySceneDetect: {watch}; {score([start for start, _ in spans], true)}", flush=True)
        read_scenes(video, spans, jobs)
        print(f"PySceneDetect, with Tesseract: {watch}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_data_option(parser)
    parser.add_argument("videos", choices=["01", "hour", "rendered", "webcam"])
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--peer", action="store_true", help="run PySceneDetect and Tesseract too")
    parser.add_argument("--every", type=int, default=1, help="score only every so many rendered lectures")
    arguments = parser.parse_args()
    if arguments.videos == "01":
        marks = json.loads((arguments.data / "references" / "01.slides.json").read_text())
        video = next((arguments.data / "course").glob("01*.mp4"))
        compare(video, [mark["start"] for mark in marks], arguments.jobs, arguments.peer)
    elif arguments.videos == "hour":
        hour = webcam_hour(arguments.data)
        compare(hour.video, hour.changes, arguments.jobs, arguments.peer)
    else:
        score_rendered(arguments.data, arguments.videos == "webcam", arguments.every)


if __name__ == "__main__":
    main()
