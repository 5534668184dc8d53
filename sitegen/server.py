"""Serving files on loopback, with the Range requests that seeking needs."""

import io
import os
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, cast
from urllib.parse import quote

from werkzeug import Request, Response
from werkzeug.exceptions import NotFound
from werkzeug.sansio.utils import get_host
from werkzeug.serving import WSGIRequestHandler, make_server
from werkzeug.utils import redirect, send_file
from werkzeug.wsgi import FileWrapper

from sitegen.errors import UsageError

LOOPBACK = "127.0.0.1"
_BLOCK = 1 << 18


class _QuietHandler(WSGIRequestHandler):
    def log(self, *_: Any) -> None:
        pass


class _Unheld(io.RawIOBase):
    """Reads a file without keeping it open: Windows cannot replace one that a paused player holds."""

    def __init__(self, path: Path) -> None:
        self._path, self._first, self._position = path, path.stat(), 0

    def seekable(self) -> bool:
        return True

    def seek(self, position: int, _: int = 0, /) -> int:
        self._position = position
        return position

    def tell(self) -> int:
        return self._position

    def read(self, size: int = -1, /) -> bytes:
        with suppress(OSError), self._path.open("rb") as file:
            if os.path.samestat(os.fstat(file.fileno()), self._first):
                file.seek(self._position)
                block = file.read(size)
                self._position += len(block)
                return block
        raise ConnectionAbortedError  # The rest would belong to another video.


def send(path: Path, request: Request) -> Response:
    def unheld(file: IO[bytes], _: int) -> FileWrapper:
        file.close()
        return FileWrapper(cast(IO[bytes], _Unheld(path)), _BLOCK)

    return send_file(path, request.environ | {"wsgi.file_wrapper": unheld})


def file_in(folder: Path, name: str, request: Request) -> Response:
    """The file or index page at `name`, unless it is hidden or outside the folder."""
    folder = folder.resolve()
    if "\0" in name or "/." in f"/{name}":
        raise NotFound
    path = (folder / name).resolve()
    if not path.is_relative_to(folder):
        raise NotFound
    if path.is_dir():
        if not request.path.endswith("/"):
            return redirect(quote(request.path) + "/")
        path = (path / "index.html").resolve()
    if not (path.is_relative_to(folder) and path.is_file()):
        raise NotFound
    return send(path, request)


def is_free(port: int) -> bool:
    with suppress(OSError), socket.create_server((LOOPBACK, port)):
        return True
    return False


@contextmanager
def listening(respond: Callable[[Request], Response], port: int) -> Iterator[int]:
    """Answer requests in the background, and give the port."""
    if port and not is_free(port):
        raise UsageError(f"port {port} is in use. Choose another with --port.")

    def application(request: Request) -> Response:
        # Refusing other host names keeps a web page from reaching us through its own domain.
        get_host(request.scheme, request.headers.get("Host"), trusted_hosts=[LOOPBACK, "localhost"])
        return respond(request)

    server = make_server(
        LOOPBACK, port, Request.application(application), threaded=True, request_handler=_QuietHandler
    )
    threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
    try:
        yield server.port
    finally:
        server.shutdown()
        server.server_close()


@contextmanager
def serving(folder: Path, port: int = 0, prefix: str = "") -> Iterator[str]:
    """Serve `folder` in the background and give its address, which ends with a slash."""

    def respond(request: Request) -> Response:
        if not request.path.startswith(prefix):
            raise NotFound
        return file_in(folder, request.path.removeprefix(prefix).lstrip("/"), request)

    with listening(respond, port) as chosen:
        yield f"http://{LOOPBACK}:{chosen}{prefix}/"
