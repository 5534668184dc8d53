"""Serving a built site on loopback, with the Range requests that seeking needs."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import quote

from werkzeug import Request, Response
from werkzeug.exceptions import NotFound
from werkzeug.sansio.utils import get_host
from werkzeug.serving import WSGIRequestHandler, make_server
from werkzeug.utils import redirect, send_file

LOOPBACK = "127.0.0.1"


class _QuietHandler(WSGIRequestHandler):
    def log(self, *_: Any) -> None:
        pass


def _respond(request: Request, folder: Path, prefix: str) -> Response:
    # Refusing other host names keeps a web page from reading the preview through its own domain.
    get_host(request.scheme, request.headers.get("Host"), trusted_hosts=[LOOPBACK, "localhost"])
    name = request.path.removeprefix(prefix).lstrip("/")
    if not request.path.startswith(prefix) or "\0" in name or "/." in f"/{name}":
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
    return send_file(path, request.environ)


@contextmanager
def serving(folder: Path, port: int = 0, prefix: str = "") -> Iterator[str]:
    """Serve `folder` in the background and give its address, which ends with a slash."""
    folder = folder.resolve()
    application = Request.application(lambda request: _respond(request, folder, prefix))
    server = make_server(LOOPBACK, port, application, threaded=True, request_handler=_QuietHandler)
    threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
    try:
        yield f"http://{LOOPBACK}:{server.port}{prefix}/"
    finally:
        server.shutdown()
