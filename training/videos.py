"""Videos made from the public slide lectures, kept in `training/work/`."""

import json
import math
import random
from collections.abc import Iterator, Sequence
from pathlib import Path

import av
import cv2
import numpy as np
import pypdfium2

from sitegen.disk import replacing

WORK = Path(__file__).parent / "work" / "videos"
KEYFRAME_SECONDS = 25

Showings = Sequence[tuple[float, int]]


def showings(lecture: Path) -> list[tuple[float, int]]:
    """When each page (from zero) comes up: every change moved by a seeded ±3 s, the last page kept at -1."""
    generator = random.Random(lecture.name)
    changes: list[tuple[float, int]] = []
    for mark in json.loads((lecture / "slide_times.json").read_text()):
        page = mark["slide"] - 1
        if page < 0 or (changes and page == changes[-1][1]):
            continue
        moved = mark["start"] + generator.uniform(-3, 3)
        changes.append((max(moved, changes[-1][0] + 1) if changes else 0.0, page))
    return changes


def rendered(lecture: Path, webcam: bool = False) -> Path:
    """A slide lecture as silent video, 720p at a frame a second; `webcam` adds a tile and a pointer."""
    target = WORK / f"{lecture.name}{'.webcam' if webcam else ''}.mp4"
    if not target.exists():
        duration = json.loads((lecture / "meta.json").read_text())["duration"]
        frames = deck_frames(lecture / "slides.pdf", showings(lecture), duration, 720, 1, webcam)
        encode(frames, target, 720, 1, {"preset": "ultrafast", "qp": "24"})
    return target


def encode(frames: Iterator[np.ndarray], target: Path, height: int, rate: int, options: dict) -> None:
    interval = KEYFRAME_SECONDS * rate
    keyframes = f"keyint={interval}:min-keyint={interval}:scenecut=0"
    with replacing(target) as temporary, av.open(str(temporary), "w") as container:
        stream = container.add_stream("libx264", rate, {**options, "x264-params": keyframes})
        stream.width, stream.height, stream.thread_count = height * 16 // 9, height, 1
        for number, planes in enumerate(frames):
            frame = av.VideoFrame.from_numpy_buffer(planes, format="yuv420p")
            frame.pts = number
            container.mux(stream.encode(frame))
        container.mux(stream.encode())


def deck_frames(
    deck: Path, changes: Showings, duration: float, height: int, rate: int, webcam: bool
) -> Iterator[np.ndarray]:
    document = pypdfium2.PdfDocument(deck)
    width = height * 16 // 9
    tile = _webcam(height // 4, rate)
    ends = [*(start for start, _ in changes[1:]), duration]
    for (start, page), end in zip(changes, ends, strict=True):
        clean = _letterboxed(document[page], width, height)
        for number in range(math.ceil(start * rate), math.ceil(end * rate)):
            if not webcam:
                yield clean
                continue
            planes = clean.copy()
            face = next(tile)
            rows, columns = face.shape
            planes[:rows, width - columns :] = face
            planes[height:].reshape(2, height // 2, -1)[:, : rows // 2, -columns // 2 :] = 128
            _draw_pointer(planes[:height], number / rate)
            yield planes


def _letterboxed(page: pypdfium2.PdfPage, width: int, height: int) -> np.ndarray:
    scale = min(width / page.get_width(), height / page.get_height())
    picture = page.render(scale=scale).to_numpy()[:height, :width, :3]
    canvas = np.zeros((height, width, 3), np.uint8)
    top, left = (height - picture.shape[0]) // 2, (width - picture.shape[1]) // 2
    canvas[top : top + picture.shape[0], left : left + picture.shape[1]] = picture
    return cv2.cvtColor(canvas, cv2.COLOR_BGR2YUV_I420)


def _webcam(height: int, rate: int) -> Iterator[np.ndarray]:
    """A drawn speaker who sways, talks and gestures before a still room, with sensor noise."""
    generator = np.random.default_rng(0)
    width = height * 4 // 3
    room = cv2.resize(generator.integers(70, 200, (9, 12), np.uint8), (width, height), interpolation=0)
    room = cv2.GaussianBlur(room, (0, 0), 1.5)
    noise = generator.integers(0, 5, (31, height, width), np.uint8)
    unit = height // 18
    number = 0
    while True:
        time = number / rate
        x = int(width * (0.5 + 0.1 * math.sin(time * 0.9) + 0.05 * math.sin(time * 2.3)))
        y = int(height * (0.42 + 0.04 * math.sin(time * 1.7)))
        face = room.copy()
        cv2.ellipse(face, (x, height), (8 * unit, 6 * unit), 0, 0, 360, 45, -1)
        cv2.ellipse(face, (x, y), (3 * unit, 4 * unit), 0, 0, 360, 175, -1)
        for side in (-1, 1):
            cv2.circle(face, (x + side * unit, y - unit), unit // 2, 30, -1)
        mouth = 1 + int(unit * 0.6 * abs(math.sin(time * 11)))
        cv2.ellipse(face, (x, y + 2 * unit), (unit, mouth), 0, 0, 360, 60, -1)
        hand = (int(x + 7 * unit * math.sin(time * 3.1)), int(height * (1.1 + 0.4 * math.sin(time * 0.37))))
        cv2.circle(face, hand, 2 * unit, 185, -1)
        cv2.putText(face, "Course Lecturer", (4, height - 6), 0, height / 420, 235, 1, cv2.LINE_AA)
        yield face + noise[number % len(noise)]
        number += 1


def _draw_pointer(luma: np.ndarray, time: float) -> None:
    """An arrow that wanders for six seconds in ten and rests for the other four."""
    height, width = luma.shape
    travel = time // 10 * 6 + min(time % 10, 6)
    tip = (width * (0.5 + 0.3 * math.sin(travel * 0.53)), height * (0.5 + 0.38 * math.sin(travel * 0.31)))
    outline = np.array([(0, 0), (0, 17), (4, 13), (7, 20), (10, 19), (7, 12), (12, 12)])
    arrow = (outline * height / 600 + tip).astype(np.int32)
    cv2.fillPoly(luma, [arrow], 235)
    cv2.polylines(luma, [arrow], True, 16, 2)
