"""`sitegen serve`: the site on loopback, rebuilt when the course changes."""

import socket
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path

from watchfiles import Change, watch

from sitegen.build.output import check_output
from sitegen.build.reporting import Options
from sitegen.cli.building import build_and_report
from sitegen.cli.console import complain, say
from sitegen.cli.server import LOOPBACK, serving
from sitegen.errors import UsageError
from sitegen.running.failures import explain
from sitegen.site.folder import uploads_folder

_USUAL_PORT = 8000


def _is_free(port: int) -> bool:
    with suppress(OSError), socket.create_server((LOOPBACK, port)):
        return True
    return False


def _changes(course: Path, output: Path) -> Iterator[object]:
    """Yields at once, when the watch has begun, and then after each change to the author's files."""

    def is_authors(_: Change, name: str) -> bool:
        path = Path(name)
        if path == course or path.is_relative_to(output) or path.is_relative_to(uploads_folder(output)):
            return False
        return not any(
            part.startswith((".", "~$")) or part.endswith("~") for part in path.relative_to(course).parts
        )

    events = watch(course, watch_filter=is_authors, rust_timeout=100, yield_on_timeout=True, step=200)
    yield next(events)
    yield from filter(None, events)


def preview(course: Path, options: Options, port: int | None) -> None:
    output = options.output_of(course)
    check_output(output, course)
    if port and not _is_free(port):
        raise UsageError(f"port {port} is in use. Choose another with --port.")
    if port is None:
        port = _USUAL_PORT if _is_free(_USUAL_PORT) else 0
    with ExitStack() as stack:
        address = stack.enter_context(serving(output, port))
        say(f"Serving at {address} (Ctrl-C stops)", "bold")
        for _ in _changes(course, output):
            try:
                build_and_report(course, options)
            except Exception as error:  # The author is probably about to correct it.
                complain("error", str(explain(error, course)))
            say(f"Watching for changes. The site is at {address}")
