"""Running a build and saying how it went."""

import shlex
import time
from collections.abc import Sequence
from pathlib import Path

from sitegen.build.pipeline import build
from sitegen.build.reporting import Options, Report
from sitegen.cli.console import complain, count, observing, plain, say, span
from sitegen.publish.budget import verdict


def report_problems(warnings: Sequence[str], failures: Sequence[str] = ()) -> None:
    for warning in warnings:
        complain("warning", warning)
    for failure in failures:
        complain("error", failure)


def build_and_report(course: Path, options: Options) -> Report:
    started = time.monotonic()
    with observing() as observer:
        report = build(course, options, observer)
    report_problems(report.warnings, report.failures)
    if not (published := report.published):
        return report
    failed = f"; {len(report.failures)} failed" if report.failures else ""
    say(
        f"Built {count(len(report.built), 'lecture')} ({span(published.duration)}) "
        f"in {span(time.monotonic() - started)}{failed}.",
        "bold",
    )
    say(verdict(published.sizes).message)
    if published.uploads:
        say(f"Upload the files in {published.uploads} to your media_url.")
    if not options.preview:
        elsewhere = ["-o", plain(report.output).plain] if options.output else []
        command = shlex.join(["sitegen", "serve", plain(course).plain, *elsewhere])
        say(f"Open {report.output / 'index.html'} in a browser, or run: {command}")
    return report
