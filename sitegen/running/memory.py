"""Keeping a worker from holding on to memory that it has freed."""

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


def allocator_settings(threads: int) -> dict[str, str]:
    """For a worker's environment. Decoding speech otherwise leaves holes of about 130 MB a thread."""
    settings = {
        "arena_max": max(1, threads // 2),
        "mmap_threshold": 8_000_000,  # Just under a batch's keys for one layer.
        "trim_threshold": 100_000_000,
        "hugetlb": 1,  # Large pages, which make taking memory back cheap.
    }
    return {"GLIBC_TUNABLES": ":".join(f"glibc.malloc.{name}={value}" for name, value in settings.items())}
