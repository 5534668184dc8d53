"""Recognition alone, beside faster-whisper at its fastest, each in a fresh process with a cold cache.

Ours includes everything between the file and the words: choosing the sound, prompts and the later pass.
"""

import argparse
import os
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from resource import RUSAGE_SELF, getrusage

os.environ["OPENBLAS_NUM_THREADS"] = "1"

from benchmarks import whisper_peer
from benchmarks.corpus import add_data_option
from benchmarks.speech_accuracy import WORK, Lecture
from benchmarks.word_errors import word_error_rate
from sitegen.build.runner import open_runner
from sitegen.config import SpeechSettings
from sitegen.speech.models import model_name
from sitegen.speech.whisper.store import converted


def ours(lecture: Lecture, jobs: int) -> str:
    with tempfile.TemporaryDirectory() as cache, open_runner(Path(cache), jobs) as lecture.runner:
        return lecture.adapted(lecture.prompted, (), lecture.settings.alpha)


def peer(lecture: Lecture, jobs: int) -> str:
    return whisper_peer.transcribe(lecture.path, jobs, model_name(lecture.settings, "en"))


def measure(recogniser: Callable[[Lecture, int], str], lecture: Lecture, jobs: int) -> float:
    started, used = time.monotonic(), sum(os.times()[:4])
    text = recogniser(lecture, jobs)
    wall, cpu = time.monotonic() - started, sum(os.times()[:4]) - used
    speed = lecture.recording.probe.duration / wall
    print(
        f"{recogniser.__name__}: {wall:.1f} s, {speed:.1f} times real time, "
        f"{cpu:.0f} CPU s, {getrusage(RUSAGE_SELF).ru_maxrss / 1024:.0f} MB, "
        f"{word_error_rate(lecture.reference, text):.2%} word errors",
        flush=True,
    )
    return wall


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_data_option(parser)
    parser.add_argument("--lecture", choices=["01", "02", "03"], default="01")
    parser.add_argument("--quality", default="balanced")
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    path = next(
        path for path in (options.data / "course").glob(f"{options.lecture}*") if path.suffix != ".pdf"
    )
    with open_runner(WORK, options.jobs) as runner:
        lecture = Lecture(path, options.data, SpeechSettings(quality=options.quality), runner)
        print(f"{path.name}: {len(lecture.slides)} slides, read beforehand", flush=True)
    lecture.runner = None
    name = model_name(lecture.settings, "en")
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh:
        for convert in (converted, whisper_peer.peer_model):
            fresh.submit(convert, name).result()
        walls = [fresh.submit(measure, each, lecture, options.jobs).result() for each in (ours, peer)]
    print(f"{walls[1] / walls[0]:.2f} times the peer's speed")


if __name__ == "__main__":
    main()
