"""The slides that sitegen finds in the rendered lectures."""

from pathlib import Path

import msgspec

from sitegen.digests import digest
from sitegen.disk import write_whole
from sitegen.media.probe import probe
from sitegen.model import Recording, Slide
from sitegen.running.runner import open_runner
from sitegen.slides.find import find_slides
from training.videos import WORK, rendered

CACHE = WORK.parent / "slides"


def rendered_slides(lecture: Path, webcam: bool = False, again: bool = False) -> tuple[Slide, ...]:
    """The product's slides for a lecture's video, with no deck: those of the last run, unless `again`."""
    video = rendered(lecture, webcam)
    saved = CACHE / f"{video.stem}.json"
    if again or not saved.exists():
        recording = as_recording(video)
        with open_runner(CACHE, jobs=1) as runner:
            slides = find_slides(recording, None, "en", ((0.0, recording.probe.duration),), runner)
        write_whole(saved, msgspec.json.encode(slides))
    return msgspec.json.decode(saved.read_bytes(), type=tuple[Slide, ...])


def as_recording(video: Path) -> Recording:
    return Recording(video, digest(video.name, video.stat().st_size), probe(video))
