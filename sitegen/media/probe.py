"""What a recording holds."""

import json
from fractions import Fraction
from pathlib import Path
from typing import Any

from sitegen.media.ffmpeg import ffprobe
from sitegen.model import AudioStream, Probe, VideoStream


def probe(path: Path) -> Probe:
    report = json.loads(ffprobe(path, "-of", "json", "-show_format", "-show_streams", "-show_chapters"))
    streams = report["streams"]
    videos = [s for s in streams if s["codec_type"] == "video" and not s["disposition"]["attached_pic"]]
    return Probe(
        container=report["format"]["format_name"].split(",")[0],
        duration=float(report["format"]["duration"]),
        size=path.stat().st_size,
        video=_video(videos[0]) if videos else None,
        audio=tuple(
            AudioStream(s["index"], s["codec_name"], s["channels"])
            for s in streams
            if s["codec_type"] == "audio"
        ),
    )


def _video(stream: dict[str, Any]) -> VideoStream:
    rate = float(Fraction(stream["r_frame_rate"]))
    return VideoStream(
        stream["index"], stream["codec_name"], stream["pix_fmt"], stream["width"], stream["height"], rate
    )
