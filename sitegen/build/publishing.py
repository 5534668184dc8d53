"""Putting the site in its folder: each lecture as it is now or, failing that, as it last was."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from sitegen.build.assembly import Rendered, assemble, describe_course, render_lecture
from sitegen.build.attempts import SITE, Attempts
from sitegen.build.finishing import hosted_elsewhere
from sitegen.build.last_good import last_good, record
from sitegen.build.output import check_output, commit
from sitegen.build.owner import Owner, check_uploads, claim, read_earlier_site
from sitegen.build.reporting import Options, Published
from sitegen.build.values import Finished, Stored
from sitegen.config import Settings
from sitegen.course.discover import Contents, discover
from sitegen.course.settings import load_settings
from sitegen.course.source import Source
from sitegen.running.runner import StageRunner
from sitegen.running.workspace import locked
from sitegen.site.design import Design, load_design
from sitegen.site.folder import is_output, uploads_folder
from sitegen.site.model import Course, Link


@dataclass(frozen=True)
class Site:
    """What is being built, and where to."""

    folder: Path  # The course's.
    settings: Settings
    contents: Contents
    design: Design
    output: Path
    owner: Owner | None


@dataclass(frozen=True)
class _Page:
    rendered: Rendered
    record: Stored
    uploads: Stored


def read_site(folder: Path, options: Options) -> Site:
    """Raises UsageError, before any work is done, if the settings, the design or the output are wrong."""
    folder = folder.resolve()
    output = options.output_of(folder)
    settings = load_settings(folder, options.quality)
    design = load_design(folder, settings)
    check_output(output, folder)
    if settings.publish.media_url:
        check_output(uploads_folder(output), folder)
    check_uploads(output)
    earlier = read_earlier_site(output)
    contents = discover(folder, settings, [output, uploads_folder(output)], earlier.sources).required(folder)
    owner = claim(output, earlier, folder, settings, contents)
    return Site(folder, settings, contents, design, output, owner)


def publish(site: Site, finished: Sequence[Finished], attempts: Attempts) -> Published | None:
    """None when every lecture failed and there is no earlier site to bring up to date."""
    observer, runner = attempts.workspace.observer, attempts.site_runner
    cache, elsewhere = runner.cache, uploads_folder(site.output)
    with locked(site.output, observer):
        course, pages = _render_all(site, finished, attempts)
        if not pages and site.contents.sources and not site.output.exists():
            return None
        files = assemble(site.design, course, site.contents.attachments, [p.rendered for p in pages], runner)
        uploads = {path: name for page in pages for path, name in page.uploads.items()}
        records = {path: name for page in pages for path, name in page.record.items()}
        if uploads or is_output(elsewhere):
            commit(elsewhere, uploads, cache)
        commit(site.output, files | records, cache, site.owner)
    observer.idle(SITE)
    return Published(
        duration=sum(page.rendered.card.duration for page in pages),
        sizes={path: cache.file(name).stat().st_size for path, name in files.items()},
        uploads=elsewhere if uploads else None,
    )


def _versions(site: Site, source: Source, fresh: Finished | None, runner: StageRunner) -> Iterator[Finished]:
    """Best first."""
    if fresh:
        yield fresh
    if kept := last_good(source, site.settings, site.output, runner):
        yield kept
        notes = replace(kept.source.notes, body="")
        yield replace(kept, source=replace(source, notes=notes, attachments={}))


def _render_all(site: Site, finished: Sequence[Finished], attempts: Attempts) -> tuple[Course, list[_Page]]:
    """A lecture that cannot be rendered falls back to its next version, which may change its neighbours."""
    fresh = {each.source.name: each for each in finished}
    versions = {
        s.name: _versions(site, s, fresh.get(s.name), attempts.site_runner) for s in site.contents.sources
    }
    shown = [first for each in versions.values() if (first := next(each, None))]
    while True:
        course = describe_course(site.folder, site.settings, site.contents, [each.language for each in shown])
        links = [None, *(Link(each.source.slug, each.source.title) for each in shown), None]
        pages = [
            attempts.one(partial(_render, site, course, (links[at], links[at + 2])), each)
            for at, each in enumerate(shown)
        ]
        if None not in pages:
            return course, list(filter(None, pages))
        others = (
            each if page else next(versions[each.source.name], None)
            for each, page in zip(shown, pages, strict=True)
        )
        shown = list(filter(None, others))


def _render(
    site: Site,
    course: Course,
    neighbours: tuple[Link | None, Link | None],
    lecture: Finished,
    runner: StageRunner,
) -> _Page:
    runner = replace(runner, watched=())  # A kept page is made whatever has become of the recording.
    hosted, uploads = hosted_elsewhere(lecture, site.settings.publish.media_url)
    rendered = render_lecture(site.design, course, neighbours, hosted, runner)
    return _Page(rendered, record(lecture, site.settings, runner), uploads)
