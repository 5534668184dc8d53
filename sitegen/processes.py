"""Starting other programs, so that none hangs the build or outlives it."""

import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from shutil import which
from typing import IO, cast

from sitegen.watchdog import Watchdog, stall_seconds

# On Linux the kernel then ends the program even if we are killed outright.
_DIE_WITH_US = ["setpriv", "--pdeathsig", "KILL"] if sys.platform == "linux" and which("setpriv") else []
_SIGNALS = {-number: number.name for number in signal.Signals}


class ProcessError(Exception):
    """A process crashed, hung or gave up. The text is the cause, in a few words."""


class StatusError(ProcessError):
    """It gave up: it ended by itself, with an error."""


def kill_children(pid: int) -> None:
    import psutil

    with suppress(psutil.Error):
        for child in psutil.Process(pid).children(recursive=True):
            with suppress(psutil.Error):
                child.kill()


def kill(process: subprocess.Popen[bytes]) -> None:
    """With the processes that it started, which could hold its output open."""
    if process.poll() is None:
        kill_children(process.pid)
        process.kill()


def ending(status: int) -> str:
    """How a process ended that said nothing."""
    return f"it crashed with {_SIGNALS[status]}" if status in _SIGNALS else f"status {status}"


def failure(status: int, stalled: bool, log: IO[bytes]) -> ProcessError:
    if stalled:
        return ProcessError("it stopped responding")
    if status in _SIGNALS:
        return ProcessError(ending(status))
    log.seek(max(0, log.seek(0, os.SEEK_END) - 2000))
    said = log.read().decode(errors="replace").strip().splitlines()
    return StatusError(said[-1].strip() if said else ending(status))


def output_of(command: Sequence[str], size: int = 1 << 16) -> Iterator[bytes]:
    """Run a program and yield what it writes, `size` bytes at a time. Raises ProcessError if it fails."""
    with (
        tempfile.TemporaryFile() as log,
        subprocess.Popen(
            [*_DIE_WITH_US, *command], stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=log
        ) as process,
        Watchdog(partial(kill, process), stall_seconds()) as watchdog,
    ):
        try:
            while block := watchdog.wait(partial(cast(IO[bytes], process.stdout).read, size)):
                yield block
            if status := watchdog.wait(process.wait):
                raise failure(status, watchdog.stalled, log)
        finally:
            kill(process)
