"""An hour of lecture video to time builds on, made from the public data."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import ffmpeg

from sitegen.disk import replacing
from sitegen.export.webvtt import captions_vtt
from sitegen.media.probe import probe
from sitegen.model import Cue
from training.videos import deck_frames, encode

WORK = Path(__file__).parent / "work" / "videos"
LOOP_SECONDS = 300


@dataclass(frozen=True)
class Hour:
    video: Path
    script: str  # What is said.
    captions: Path  # The script spread evenly over each recording: good for timing a build, no more.
    changes: tuple[float, ...]  # When each slide starts.


def webcam_hour(data: Path) -> Hour:
    """An hour of 1080p30 H.264 with a moving webcam tile, a pointer and real speech.

    Five minutes with seven slides are encoded, without B-frames as in Zoom's recordings, and repeated by
    stream copy. The sound is course lectures 01, 02, 03 and 01 again.
    """
    parts = [next((data / "course").glob(f"{n}*.[mw]*")) for n in ("01", "02", "03", "01")]
    scripts = [(data / "references" / f"{part.name[:2]}.script.txt").read_text() for part in parts]
    lengths = [probe(part).duration for part in parts]
    duration = sum(lengths)
    loop = [(0.0, 3), (41.3, 4), (58.7, 5), (112.4, 6), (163.1, 7), (208.9, 8), (262.6, 9)]
    video, captions, silent = WORK / "hour.mp4", WORK / "hour.captions.vtt", WORK / "loop.mp4"
    if not silent.exists():
        deck = data / "slide-lectures" / "climate_science_policy_MIT2" / "slides.pdf"
        options = {"preset": "superfast", "crf": "25", "bf": "0"}
        encode(deck_frames(deck, loop, LOOP_SECONDS, 1080, 30, True), silent, 1080, 30, options)
    if not video.exists():
        voices = [
            # The seek tells ffmpeg-python that a file named twice is two inputs.
            ffmpeg.input(str(part), ss=number / 1000).audio.filter("aformat", "fltp", 16000, "mono")
            for number, part in enumerate(parts)
        ]
        with replacing(video) as temporary:
            ffmpeg.output(
                ffmpeg.input(str(silent), stream_loop=-1).video,
                ffmpeg.concat(*voices, v=0, a=1),
                str(temporary),
                vcodec="copy",
                audio_bitrate="48k",
                aac_coder="fast",
                t=duration,
                movflags="+faststart",
            ).run(quiet=True)
    captions.write_text(captions_vtt(tuple(_spread(scripts, lengths))))
    starts = (offset + start for offset in range(0, int(duration), LOOP_SECONDS) for start, _ in loop)
    return Hour(video, "\n".join(scripts), captions, tuple(start for start in starts if start < duration))


def _spread(scripts: Sequence[str], lengths: Sequence[float]) -> Iterator[Cue]:
    offset = 0.0
    for script, length in zip(scripts, lengths, strict=True):
        words = script.split()
        pace = length / len(words)
        for first in range(0, len(words), 10):
            said = words[first : first + 10]
            yield Cue(offset + first * pace, offset + (first + len(said)) * pace, " ".join(said))
        offset += length
