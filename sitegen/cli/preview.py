"""`sitegen serve`: the site on loopback, rebuilt when the course changes."""

from pathlib import Path

from sitegen.build.output import check_output
from sitegen.build.reporting import Options
from sitegen.cli.building import build_and_report
from sitegen.cli.console import complain, say
from sitegen.course.watching import changes
from sitegen.running.failures import explain
from sitegen.server import is_free, serving

_USUAL_PORT = 8000


def preview(course: Path, options: Options, port: int | None) -> None:
    output = options.output_of(course)
    check_output(output, course)
    if port is None:
        port = _USUAL_PORT if is_free(_USUAL_PORT) else 0
    with serving(output, port) as address:
        say(f"Serving at {address} (Ctrl-C stops)", "bold")
        for _ in changes(course, output):
            try:
                build_and_report(course, options)
            except Exception as error:  # The author is probably about to correct it.
                complain("error", str(explain(error, course)))
            say(f"Watching for changes. The site is at {address}")
