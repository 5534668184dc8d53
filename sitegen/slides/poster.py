"""The picture that stands for a lecture."""

from collections.abc import Sequence

import cv2

from sitegen.media.frames import Picture, open_video
from sitegen.model import Recording, Runner, Slide, Span, Timeline
from sitegen.slides import pictures

TITLE_SLIDE_WORDS = 80


def poster(
    recording: Recording | None, slides: Sequence[Slide], kept: tuple[Span, ...], runner: Runner
) -> str:
    """An early slide with a heading; with no slides, the richest of a few frames; with no picture, ""."""
    pictured = [slide for slide in slides if slide.image]
    if pictured:
        opening = (slide for slide in pictured[:3] if slide.title and len(slide.words) <= TITLE_SLIDE_WORDS)
        return next(opening, pictured[0]).image
    if not (recording and recording.probe.video and kept):
        return ""
    [data] = runner.map(_best_frame, [(recording, kept)])
    return runner.save_picture(data, pictures.SUFFIX) if data else ""


def _best_frame(task: tuple[Recording, tuple[Span, ...]]) -> bytes:
    recording, kept = task
    timeline = Timeline(kept)
    frames: list[Picture] = []
    with open_video(recording) as video:
        for share in (0.1, 0.25, 0.5):
            time = timeline.original(share * min(timeline.duration, recording.probe.duration))
            # A keyframe is quick to decode, but the one before this moment may have been cut.
            keyframe = next((packet.time for packet in video.packets(time, time)), time)
            inside = any(start <= keyframe < end for start, end in kept)
            if (picture := video.picture(keyframe if inside else time)) is not None:
                frames.append(pictures.within(picture, *pictures.LARGEST))
    if not frames:
        return b""
    return pictures.encode(max(frames, key=lambda frame: float(cv2.meanStdDev(frame)[1].sum())))
