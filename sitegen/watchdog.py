"""Ending work that has hung, or that the build no longer wants."""

import os
import threading
from collections.abc import Callable
from typing import Self

from sitegen.errors import CancelledError
from sitegen.model import Result

TICK = 0.1

# Set while a build is being abandoned: running programs are killed and no more work starts.
stopping = threading.Event()
# In a worker, each thread's `report` tells the build that its task has not hung.
listener = threading.local()


def stall_seconds() -> float:
    return float(os.environ.get("SITEGEN_STALL_SECONDS", "300"))


def carry_on() -> None:
    """Long work calls this now and then, as a sign of life and to learn that it should stop."""
    if stopping.is_set():
        raise CancelledError
    if report := getattr(listener, "report", None):
        report()


class Watchdog:
    """Calls `kill` when the build is stopping, or when one `wait` outlasts its patience."""

    def __init__(self, kill: Callable[[], None], patience: float) -> None:
        self.stalled = False
        self._kill, self._patience = kill, patience
        self._wait: object = None
        self._finished = threading.Event()

    def __enter__(self) -> Self:
        threading.Thread(target=self._watch, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._finished.set()

    def wait(self, call: Callable[[], Result]) -> Result:
        """Make a call that blocks until the watched process answers or dies."""
        self._wait = object()
        try:
            return call()
        finally:
            self._wait = None
            carry_on()

    def _watch(self) -> None:
        # Ticks are counted, because a clock would also count the time that the build was suspended.
        seen, ticks = None, 0
        while not self._finished.wait(TICK):
            ticks = ticks + 1 if seen and seen is self._wait else 0
            seen = self._wait
            self.stalled = ticks * TICK > self._patience
            if self.stalled or stopping.is_set():
                self._kill()
                return
