"""Running a command, and measuring its time and the memory of all its processes."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

WORK = Path(__file__).parent / "work"
EXAMPLE = Path(__file__).parents[1] / "examples" / "course"
SITEGEN = [str(Path(sys.executable).with_name("sitegen"))]


@dataclass(frozen=True)
class Measured:
    seconds: float
    cpu_seconds: float
    megabytes: float
    output: str


def measure(*command: object) -> Measured:
    peak, cpu_before = 0, sum(os.times()[2:4])
    with tempfile.TemporaryFile("w+") as output:
        started = time.perf_counter()
        process = psutil.Popen(list(map(str, command)), stdout=output)
        while True:
            with suppress(psutil.Error):
                peak = max(
                    peak, sum(p.memory_info().rss for p in (process, *process.children(recursive=True)))
                )
            with suppress(psutil.TimeoutExpired):
                status = process.wait(0.1)
                break
        seconds = time.perf_counter() - started
        if status:
            raise subprocess.CalledProcessError(status, process.args)
        output.seek(0)
        return Measured(seconds, sum(os.times()[2:4]) - cpu_before, peak / 1e6, output.read())


def ffmpeg(*arguments: object) -> None:
    measure("ffmpeg", "-nostdin", "-y", "-v", "error", *arguments)


def new_course(name: str, files: dict[str, Path | str]) -> Path:
    """A course with no cache, of links to these files and of these texts."""
    course = WORK / "courses" / name
    shutil.rmtree(course, ignore_errors=True)
    course.mkdir(parents=True)
    for target, content in files.items():
        if isinstance(content, Path):
            (course / target).symlink_to(content.resolve())
        else:
            (course / target).write_text(content)
    return course
