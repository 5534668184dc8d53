"""`sitegen deploy`: build, show what would change, ask, push."""

import sys
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import click

from sitegen.build.reporting import Options
from sitegen.cli.building import build_and_report
from sitegen.cli.console import count, say
from sitegen.course.settings import load_settings
from sitegen.errors import SitegenError, UsageError
from sitegen.publish.budget import verdict
from sitegen.publish.pages import check_remote, prepare


def _list(heading: str, paths: Sequence[str]) -> None:
    if paths:
        say(f"{heading} ({count(len(paths), 'file')}):", "bold")
    split = sorted(path.rpartition("/")[::2] for path in paths)
    for folder, found in groupby(split, key=lambda pair: pair[0]):
        names = [name for _, name in found]
        # The author recognises none of these by name.
        generated = folder.startswith(("search", "static")) or folder.endswith("/pictures")
        say(f"  {folder}/  {count(len(names), 'file') if generated else ', '.join(names)}")


def build_and_deploy(course: Path, options: Options, yes: bool) -> int:
    remote = load_settings(course).publish.remote
    check_remote(course, remote)
    report = build_and_report(course, options)
    if report.failures or not report.published:
        raise SitegenError("nothing was published, because some lectures failed. Mend or exclude them.")
    if not verdict(report.published.sizes).fits:
        raise UsageError("nothing was published, because the site does not fit GitHub Pages.")
    with prepare(course, report.output, report.published.sizes, remote) as deployment:
        if not (deployment.added or deployment.changed or deployment.removed):
            say("The published site is already up to date.")
            return 0
        _list("Becomes public", deployment.added)
        _list("Changes", deployment.changed)
        _list("Is removed", deployment.removed)
        if not yes:
            click.echo(f"Publish to the gh-pages branch of {deployment.remote}? [y/N] ", nl=False)
            if sys.stdin.readline().strip().lower() not in ("y", "yes"):
                raise SitegenError("nothing was published. Answer y, or pass --yes.")
        deployment.push()
        say(f"Published. {deployment.address}".strip(), "bold")
        say("The first time, choose the gh-pages branch under Settings > Pages in the repository.")
    return 0
