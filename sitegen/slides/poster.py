"""The picture that stands for a lecture."""

from collections.abc import Sequence

import cv2

from sitegen.media.frames import Picture, Video, open_video
from sitegen.model import Recording, Runner, Slide, Span, Timeline
from sitegen.slides import pictures
from sitegen.slides.finding.scenes import MOMENT_SECONDS
from sitegen.slides.reading.read import SURE, read_picture
from sitegen.slides.reading.tiles import names_in_gallery

TITLE_SLIDE_WORDS = 80


def poster(
    recording: Recording | None,
    slides: Sequence[Slide],
    kept: tuple[Span, ...],
    runner: Runner,
    language: str = "",
) -> str:
    """An early slide with a heading; with no slides, the richest of a few frames; with no picture, ""."""
    pictured = [slide for slide in slides if slide.image]
    if pictured:
        opening = (slide for slide in pictured[:3] if slide.title and len(slide.words) <= TITLE_SLIDE_WORDS)
        return next(opening, pictured[0]).image
    if not (recording and recording.probe.video and kept):
        return ""
    [data] = runner.map(_best_frame, [(recording, kept, language)])
    return runner.save_picture(data, pictures.SUFFIX) if data else ""


def _best_frame(task: tuple[Recording, tuple[Span, ...], str]) -> bytes:
    recording, kept, language = task
    timeline = Timeline(kept)
    frames: list[Picture] = []
    with open_video(recording) as video:
        for share in (0.1, 0.25, 0.5):
            time = timeline.original(share * min(timeline.duration, recording.probe.duration))
            # A keyframe is quick to decode, but the one before this moment may have been cut.
            keyframe = next((packet.time for packet in video.packets(time, time)), time)
            inside = any(start <= keyframe < end for start, end in kept)
            time = keyframe if inside else time
            picture = video.picture(time)
            if picture is not None and not _is_glimpse(picture, time, video, recording, language):
                frames.append(pictures.within(picture, *pictures.LARGEST))
    if not frames:
        return b""
    return pictures.encode(max(frames, key=lambda frame: float(cv2.meanStdDev(frame)[1].sum())))


def _is_glimpse(picture: Picture, time: float, video: Video, recording: Recording, language: str) -> bool:
    """Whether it shows a call's names, or text that was there neither a moment before nor a moment after."""
    lines = read_picture(picture, language, recording.path)
    if names_in_gallery(lines, cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)):
        return True
    if sum(word.confidence >= SURE for line in lines for word in line.words) < 3:
        return False
    times = time - MOMENT_SECONDS, time + MOMENT_SECONDS
    around = (video.picture(other) for other in times if 0 <= other < recording.probe.duration)
    comparable = (other for other in around if other is not None and other.shape == picture.shape)
    return all((cv2.absdiff(picture, other) > 24).mean() > 0.25 for other in comparable)
