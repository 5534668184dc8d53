"""`sitegen edit`: the editor on loopback."""

import time
import webbrowser
from contextlib import suppress
from pathlib import Path

import click

from sitegen.build.reporting import Options
from sitegen.editor.serving import editing


def edit_until_stopped(course: Path, options: Options, port: int | None, browser: bool) -> None:
    with suppress(KeyboardInterrupt), editing(course, options, port) as address:
        click.secho(f"Editing at {address} (Ctrl-C stops)", bold=True)
        if browser:
            webbrowser.open(address)
        while True:
            time.sleep(1)
    click.echo("Stopped. Every edit is saved; `sitegen build` puts the last ones in the site.")
