"""Building a course's site."""

import threading
from collections import Counter
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from sitegen.build.assembly import Assembly, Finished, Stored
from sitegen.build.finishing import finish, hosted_elsewhere
from sitegen.build.last_good import last_good, record
from sitegen.build.lectures import Lectures, Work
from sitegen.build.media import MediaStore
from sitegen.build.output import check_output, commit
from sitegen.build.reporting import BuildObserver, Report
from sitegen.config import Quality, Settings
from sitegen.course.discover import Contents, discover
from sitegen.course.names import title_from
from sitegen.course.settings import load_settings
from sitegen.running.workspace import Workspace, locked, open_workspace
from sitegen.site.design import Design, load_design
from sitegen.site.folder import is_output, uploads_folder
from sitegen.site.model import Course

_SITE = "the site"


@dataclass(frozen=True)
class Options:
    output: Path | None = None
    quality: Quality | None = None
    jobs: int | None = None
    cluster: str = ""
    github_pages: bool = False
    dry_run: bool = False
    preview: bool = False  # Publish each new lecture as soon as it is ready.

    def output_of(self, course: Path) -> Path:
        return (self.output or course / "site").resolve()


def build(course: Path, options: Options, observer: BuildObserver) -> Report:
    course = course.resolve()
    output = options.output_of(course)
    settings = load_settings(course, options.quality)
    design = load_design(course, settings)
    check_output(output, course)
    if settings.publish.media_url:
        check_output(uploads_folder(output), course)
    contents = discover(course, settings, avoid=[output, uploads_folder(output)]).required(course)
    with open_workspace(
        course, settings.speech, observer, options.jobs, options.cluster, options.dry_run
    ) as workspace:
        return _Build(course, options, settings, design, contents, workspace).run(observer)


class _Build:
    def __init__(
        self,
        course: Path,
        options: Options,
        settings: Settings,
        design: Design,
        contents: Contents,
        workspace: Workspace,
    ) -> None:
        self.course, self.options, self.settings, self.design = course, options, settings, design
        self.contents, self.workspace = contents, workspace
        self.lectures = Lectures(contents, settings, workspace)
        self.store = MediaStore()
        self.runner = workspace.runner(_SITE)
        self.report = Report(options.output_of(course))
        self.finished: dict[str, Finished] = {}
        self.publishing = threading.Lock()

    def run(self, observer: BuildObserver) -> Report:
        lectures = self.lectures
        due = {plan.source.name for plan in lectures.plan(observer) if plan.expected}
        if not self.options.dry_run:
            lectures.each(partial(self._survey, due=due))
            if self.options.github_pages and not self.settings.publish.media_url:
                self.store.fit_github_pages(lectures.sound, self.settings)
            lectures.analyse_all(beside=self.store.encoded)
            lectures.each(self._finish)
            self._publish()
            self._tidy_cache()
        self.report.built = [work.source.name for work in lectures.sound]
        self.report.failures = lectures.failures
        self.report.warnings = lectures.warnings + self.runner.warnings
        return self.report

    def _survey(self, work: Work, due: set[str]) -> None:
        self.lectures.survey(work)
        was_due = work.source.name in due
        due.discard(work.source.name)
        if self.options.preview and was_due and due:
            # Without the terms of lectures still to come; the final pass adds them.
            self.lectures.read_chapters(work)
            self.lectures.analyse(work)
            self._finish(work)
            self._publish()
            self.workspace.observer.note(f"Ready to view: {work.source.title}")

    def _finish(self, work: Work) -> None:
        self.finished[work.source.name] = finish(work, self.settings, self.store)

    def _publish(self) -> None:
        settings, report, cache = self.settings, self.report, self.workspace.cache
        with self.publishing, locked(report.output, self.workspace.observer):
            shown, uploads, records = [], Stored(), Stored()
            for work in self.lectures.all:
                if finished := self.finished.get(work.source.name) or last_good(
                    work, settings, report.output, self.runner
                ):
                    records |= record(work, finished, settings, self.runner)
                    finished, files = hosted_elsewhere(finished, settings.publish.media_url)
                    shown.append(finished)
                    uploads |= files
            if not shown and self.lectures.all and not report.output.exists():
                return
            languages = Counter(self._language(finished) for finished in shown)
            course = Course(
                settings.title or self.contents.introduction.title or title_from(self.course.name),
                settings.language or max(languages, key=languages.__getitem__, default="en"),
                self.contents.introduction.body,
                settings,
            )
            files, cards = Assembly(self.design, course, self.contents.attachments, self.runner).files(shown)
            if uploads or is_output(uploads_folder(report.output)):
                commit(uploads_folder(report.output), uploads, cache)
            commit(report.output, files | records, cache)
            self.workspace.observer.idle(_SITE)
            report.uploads = uploads_folder(report.output) if uploads else None
            report.duration = sum(card.duration for card in cards)
            report.sizes = {path: cache.file(name).stat().st_size for path, name in files.items()}

    def _language(self, finished: Finished) -> str:
        saved = finished.lecture
        return self.runner.stage(
            "noting the language", saved.digest, str, lambda _: saved.load().language
        ).load()

    def _tidy_cache(self) -> None:
        traces = [self.runner.trace, *(work.runner.trace for work in self.lectures.all)]
        needed = {name for trace in traces for name in trace.keys | trace.files}
        self.store.drop_superseded(self.workspace.cache, needed)
        # A lecture that failed may have hours of work in the cache that this build never reached.
        if self.lectures.failures:
            self.workspace.cache.forget_use()
        else:
            self.workspace.cache.record_use(needed)
