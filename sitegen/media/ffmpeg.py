"""The one place that starts FFmpeg and ffprobe."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from shutil import which
from typing import IO, Any, cast

import ffmpeg

from sitegen.errors import CancelledError, LectureError

# Formats that hold their own media. Playlists and the like, which name other files, are left out.
CONTAINERS = "mov,matroska,avi,asf,mpegts,mpeg,flv,mp3,wav,w64,aiff,flac,ogg,aac,caf"
LOCAL_ONLY = {"protocol_whitelist": "file", "format_whitelist": CONTAINERS}
STALL_SECONDS = float(os.environ.get("SITEGEN_STALL_SECONDS", "300"))

# Set while a build is being abandoned: running programs are killed and no more start.
stopping = threading.Event()

# On Linux the kernel then ends the program even if we are killed outright.
_DIE_WITH_US = ["setpriv", "--pdeathsig", "KILL"] if sys.platform == "linux" and which("setpriv") else []


def file_url(path: Path) -> str:
    """A name that FFmpeg cannot take for an option or a protocol."""
    return f"file:{path.absolute()}"


def source(path: Path, **options: Any) -> Any:
    """An ffmpeg-python input that opens this one file, on one thread."""
    return ffmpeg.input(file_url(path), **{"threads": 1, **LOCAL_ONLY, **options})


def pipe(output: Any, about: Path, size: int = 1 << 16) -> Iterator[bytes]:
    """Run an ffmpeg-python output and yield what it writes to `pipe:`, `size` bytes at a time."""
    options = ["-nostdin", "-y", "-v", "error", "-filter_threads", "1", "-filter_complex_threads", "1"]
    return _output_of(["ffmpeg", *options, *output.get_args()], about, size)


def run(output: Any, about: Path) -> None:
    """Run an ffmpeg-python output that writes to a file."""
    # Its progress lines show that it is alive.
    for _ in pipe(output.global_args("-progress", "pipe:1"), about, size=64):
        pass


def ffprobe(path: Path, *options: str) -> bytes:
    guard = [part for name, value in LOCAL_ONLY.items() for part in (f"-{name}", value)]
    return b"".join(_output_of(["ffprobe", "-v", "error", *guard, *options, file_url(path)], path, 1 << 16))


def _output_of(command: Sequence[str], about: Path, size: int) -> Iterator[bytes]:
    waiting_since: float | None = None
    stalled = False
    finished = threading.Event()

    def watch() -> None:
        nonlocal stalled
        while not finished.wait(0.1):
            since = waiting_since
            stalled = since is not None and time.monotonic() - since > STALL_SECONDS
            if stalled or stopping.is_set():
                process.kill()
                return

    with (
        tempfile.TemporaryFile() as log,
        subprocess.Popen(
            [*_DIE_WITH_US, *command], stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=log
        ) as process,
    ):
        threading.Thread(target=watch, daemon=True).start()
        try:
            while True:
                waiting_since = time.monotonic()
                block = cast(IO[bytes], process.stdout).read(size)
                if not block:
                    break
                waiting_since = None
                yield block
            status = process.wait()
        finally:
            finished.set()
            process.kill()
        if stopping.is_set():
            raise CancelledError
        if status:
            log.seek(max(0, log.seek(0, os.SEEK_END) - 2000))
            lines = log.read().decode(errors="replace").replace(f"{file_url(about)}: ", "").splitlines()
            cause = "it stopped responding" if stalled else lines[-1] if lines else f"status {status}"
            raise LectureError(
                f"{about}: {command[0]} failed ({cause.strip()}). "
                "Check that the file plays and that the disk has room, then build again."
            )
