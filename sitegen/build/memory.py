"""Handing freed memory back to the system."""

import ctypes
import platform
from functools import cache


@cache
def _glibc() -> ctypes.CDLL | None:
    return ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def release_memory() -> None:
    """glibc keeps what each thread has freed: about 300 MB a worker after a batch of speech."""
    if library := _glibc():
        library.malloc_trim(0)
