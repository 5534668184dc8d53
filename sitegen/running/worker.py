"""A worker process: runs each task that arrives on standard input, on a thread of its own."""

import os
import pickle
import shutil
import signal
import sys
import tempfile
import threading
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from sitegen import processes, watchdog
from sitegen.errors import SitegenError

ALIVE = b""
_MOST_THREADS = 1024  # The build limits the tasks; an idle thread is used again.


def _outcome(task: bytes) -> bytes:
    """The task's result and its error, one of them None."""
    try:
        return pickle.dumps((pickle.loads(task)(), None))
    except BaseException as error:
        # A library's own errors may not survive pickling.
        portable = isinstance(error, SitegenError) or type(error).__module__ == "builtins"
        sent = error if portable else RuntimeError(repr(error))
        sent.add_note(f"In a worker:\n{traceback.format_exc()}")
        return pickle.dumps((None, sent))


def main(temporary: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The build decides what Ctrl-C does.
    replies, replying = os.fdopen(os.dup(1), "wb"), threading.Lock()
    os.dup2(2, 1)  # Whatever a library prints goes to the log.
    # On Windows, a DLL that is loading looks at standard input, and hangs while that is being read.
    tasks = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    tempfile.tempdir = temporary

    def reply(number: int, message: bytes) -> None:
        with replying:
            pickle.dump((number, message), replies)
            replies.flush()

    def run(number: int, task: bytes) -> None:
        reported = time.monotonic()

        def report() -> None:
            nonlocal reported
            if time.monotonic() - reported > watchdog.TICK:
                reported = time.monotonic()
                reply(number, ALIVE)

        watchdog.listener.report = report
        reply(number, _outcome(task))

    threads = ThreadPoolExecutor(_MOST_THREADS)
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            threads.submit(run, *pickle.load(tasks))
    # The build was killed. Its programs are ended, and no task is waited for.
    watchdog.stopping.set()
    processes.kill_children(os.getpid())
    shutil.rmtree(temporary, ignore_errors=True)
    os._exit(0)


if __name__ == "__main__":
    main(sys.argv[1])
