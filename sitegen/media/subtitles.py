"""Subtitle tracks inside a recording."""

from sitegen.media import ffmpeg
from sitegen.model import Recording, SubtitleStream


def read_subtitles(recording: Recording, stream: SubtitleStream) -> str:
    """A text track, whatever its format, as WebVTT."""
    output = ffmpeg.source(recording.path)[str(stream.index)].output("pipe:", format="webvtt")
    return b"".join(ffmpeg.pipe(output, recording.path, size=1024)).decode(errors="replace")
