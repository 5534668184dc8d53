"""What a user could assemble for slides: PySceneDetect, then Tesseract on each scene."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cv2
import numpy as np
import pytesseract
from scenedetect import ContentDetector, detect

from sitegen.model import Span

THRESHOLD = 5  # The default, 27, is meant for films and misses most changes of slide.


def detect_scenes(video: Path) -> list[Span]:
    scenes = detect(str(video), ContentDetector(threshold=THRESHOLD), start_in_scene=True)
    return [(start.seconds, end.seconds) for start, end in scenes]


def read_scenes(video: Path, scenes: Sequence[Span], jobs: int = 2) -> list[str]:
    """The text of each scene's middle frame, with a single-threaded Tesseract on each core."""

    def read(scene: Span) -> str:
        capture = cv2.VideoCapture(str(video))
        capture.set(cv2.CAP_PROP_POS_MSEC, 500 * sum(scene))
        found, frame = capture.read()
        return plain_tesseract(frame) if found else ""

    with ThreadPoolExecutor(jobs) as pool:
        return list(pool.map(read, scenes))


def plain_tesseract(frame: np.ndarray) -> str:
    """With its default settings, keeping the words of which it is at least 60% sure."""
    pytesseract.pytesseract.environ = {**os.environ, "OMP_THREAD_LIMIT": "1"}
    table = pytesseract.image_to_data(cv2.cvtColor(frame, cv2.COLOR_BGR2RGB), output_type="dict")
    return " ".join(text for text, sure in zip(table["text"], table["conf"], strict=True) if sure >= 60)


def cpu_seconds() -> float:
    """User and system time so far, with that of finished child processes."""
    return sum(os.times()[:4])
