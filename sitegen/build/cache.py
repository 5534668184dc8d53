"""Stage results on disk, found by a digest of what they were made from."""

import hashlib
import os
import threading
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec
from pydantic import BaseModel


def _plain(value: object) -> object:
    if isinstance(value, BaseModel):
        return value.model_dump()
    raise TypeError(f"a {type(value).__name__} cannot be part of a cache key or result")


def encode(value: object) -> bytes:
    return msgspec.msgpack.encode(value, enc_hook=_plain, order="deterministic")


def digest_bytes(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def digest(*parts: object) -> str:
    return digest_bytes(encode(parts))


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A temporary name that becomes `path` if the block ends well."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".part-{os.getpid()}-{threading.get_ident()}{path.suffix}")
    try:
        yield temporary
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def write_whole(path: Path, data: bytes) -> None:
    with replacing(path) as temporary:
        temporary.write_bytes(data)


class Cache:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def load(self, key: str, kind: Any) -> Any:
        """The saved value; raises KeyError when there is none or it is damaged."""
        try:
            data = zlib.decompress((self.folder / "results" / key).read_bytes())
            return msgspec.msgpack.decode(data, type=kind)
        except (OSError, zlib.error, msgspec.DecodeError) as error:
            raise KeyError(key) from error

    def save(self, key: str, value: object) -> None:
        # zlib's checksum is what shows damage.
        write_whole(self.folder / "results" / key, zlib.compress(encode(value), 1))

    def save_file(self, data: bytes, suffix: str) -> str:
        name = digest_bytes(data) + suffix
        write_whole(self.file(name), data)
        return name

    def file(self, name: str) -> Path:
        return self.folder / "files" / name
