"""Taking a course's lectures through their analysis, so that one's failure does not stop the others."""

from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from sitegen.build.authored import author_chapters
from sitegen.build.inputs import Inputs, read_inputs
from sitegen.build.reporting import BuildObserver, Planned
from sitegen.build.results import Survey
from sitegen.config import Settings
from sitegen.course.discover import Contents
from sitegen.course.source import Source
from sitegen.course.trim import trim_chapters
from sitegen.errors import LectureError
from sitegen.model import Chapter, Lecture
from sitegen.programs import FFMPEG, FFPROBE, TESSERACT
from sitegen.running.failures import explain
from sitegen.running.runner import Saved, StageRunner
from sitegen.running.workspace import Workspace

if TYPE_CHECKING:
    from sitegen.build.analysis import Analysis

# Roughly how many seconds of recording one core gets through in a second.
_RECOGNITION_SPEED = {"fast": 12.0, "balanced": 4.5, "best": 1.0}
_CAPTIONED_SPEED = 40.0
_SURVEY, _ANALYSIS = "preparing", "analysing"
# With less text than this to analyse, starting a process for each worker costs more than it saves.
_SEPARATE_SECONDS = 3600


@dataclass(frozen=True)
class Brief:
    """All that a lecture's analysis needs, wherever it runs."""

    inputs: Inputs
    glossary: tuple[str, ...]
    course_terms: tuple[str, ...] = ()
    spans: tuple[Chapter, ...] = ()  # The author's chapters. Titles are put back afterwards.

    @property
    def key(self) -> object:
        notes, settings = self.inputs.source.notes, self.inputs.settings
        return (
            self.inputs.survey_key,
            (self.spans, notes.speaker, notes.body),
            (settings.chapters, settings.index, settings.replace, settings.speakers),
            (self.glossary, self.course_terms),
        )

    def analysis(self, runner: StageRunner) -> "Analysis":
        # Imported late: it loads the heavy libraries, which an unchanged course does not need.
        from sitegen.build.analysis import Analysis

        return Analysis(self.inputs, runner, self.glossary, self.course_terms)

    def lecture(self, runner: StageRunner) -> Lecture:
        return self.analysis(runner).lecture(self.spans)


@dataclass
class Work:
    """One lecture on its way through a build. Each step fills in a field."""

    source: Source
    runner: StageRunner
    failure: str = ""

    def __post_init__(self) -> None:
        self.brief: Brief
        self.survey: Survey
        self.authored: tuple[Chapter, ...]  # The author's chapters, trimmed.
        self.lecture: Saved[Lecture]

    @property
    def inputs(self) -> Inputs:
        return self.brief.inputs

    @property
    def is_surveyed(self) -> bool:
        return self.runner.has(_SURVEY, self.inputs.survey_key)


class Lectures:
    def __init__(self, contents: Contents, settings: Settings, workspace: Workspace) -> None:
        self.contents, self.settings, self.workspace = contents, settings, workspace
        self.all = [Work(source, workspace.runner(source.name)) for source in contents.sources]

    @property
    def sound(self) -> list[Work]:
        """Those that have not failed."""
        return [work for work in self.all if not work.failure]

    def attempt(self, step: Callable[[Work], object], work: Work) -> None:
        try:
            step(work)
        except Exception as error:
            explained = explain(error, work.source.main)
            if not isinstance(explained, LectureError):
                raise explained from None
            work.failure = str(explained)
        finally:
            self.workspace.observer.idle(work.source.name)

    def each(self, step: Callable[[Work], object], works: Iterable[Work] | None = None) -> None:
        self.workspace.each(lambda work: self.attempt(step, work), self.sound if works is None else works)

    def plan(self, observer: BuildObserver) -> list[Planned]:
        """Read and probe the files, check that what they need is installed, and announce the work."""
        if any(work.source.pictures for work in self.all):
            FFMPEG.require()
            FFPROBE.require()

        def read(work: Work) -> None:
            work.brief = Brief(read_inputs(work.source, self.settings, work.runner), self.contents.glossary)

        self.each(read)
        planned = [self._planned(work) for work in self.all]
        due = [work.inputs for work, plan in zip(self.all, planned, strict=True) if plan.expected]
        if any(inputs.main for inputs in due):
            FFMPEG.version()
        if filmed := {inputs.language for inputs in due if inputs.picture}:
            from sitegen.slides.reading.ocr import check_language

            TESSERACT.version()
            for language in sorted(filmed - {""}):
                check_language(language)
        observer.planned(planned, self.contents.withheld)
        return planned

    def _planned(self, work: Work) -> Planned:
        if work.failure:
            return Planned(work.source, 0.0, 0.0)
        duration = work.inputs.duration
        if work.is_surveyed:
            return Planned(work.source, duration, 0.0)
        recognised = work.inputs.voice and not work.source.captions
        speed = _RECOGNITION_SPEED[self.settings.speech.quality] if recognised else _CAPTIONED_SPEED
        return Planned(work.source, duration, 2 + duration / speed / self.workspace.jobs)

    def survey(self, work: Work) -> None:
        """The slow stages, which depend on no other lecture."""
        key = work.inputs.survey_key
        work.survey = work.runner.stage(
            _SURVEY, key, Survey, lambda r: work.brief.analysis(r).survey()
        ).load()

    def share_terms(self) -> None:
        """Give each recognised lecture the terms on the slides of all those in its language."""
        found: dict[str, set[str]] = {}
        for work in self.sound:
            found.setdefault(work.survey.language, set()).update(work.survey.terms)
        terms = {language: tuple(sorted(each)) for language, each in found.items()}
        for work in self.sound:
            if work.survey.recognised:
                work.brief = replace(work.brief, course_terms=terms[work.survey.language])

    def read_chapters(self, work: Work) -> None:
        authored = author_chapters(work.inputs, work.survey.original_duration, work.runner)
        work.authored = trim_chapters(authored, work.survey.timeline)
        # Without their titles, so that editing one analyses nothing again.
        work.brief = replace(work.brief, spans=tuple(Chapter(c.start, c.end, "") for c in work.authored))

    def analyse(self, work: Work, delegated: Container[str] = ()) -> None:
        run = work.runner.delegate if work.source.name in delegated else work.runner.stage
        work.lecture = run(_ANALYSIS, work.brief.key, Lecture, work.brief.lecture)

    def analyse_all(self, beside: Callable[[Work], object]) -> None:
        """`beside` is another step for each lecture, to share the workers with."""
        self.share_terms()
        self.each(self.read_chapters)
        due = [work for work in self.sound if not work.runner.has(_ANALYSIS, work.brief.key)]
        delegated = set()
        if len(due) > 1 and sum(work.survey.timeline.duration for work in due) > _SEPARATE_SECONDS:
            # The last use of the speech model, which the workers then need not each load.
            recognised = [work for work in due if work.survey.recognised]
            self.each(lambda work: work.brief.analysis(work.runner).words, recognised)
            self.workspace.separate_workers()
            delegated = {work.source.name for work in due}
        analyse = partial(self.analyse, delegated=delegated)
        steps = [(step, work) for work in self.sound for step in (beside, analyse)]
        self.workspace.each(lambda pair: self.attempt(*pair), steps, at_once=self.workspace.jobs)

    @property
    def warnings(self) -> list[str]:
        return self.contents.warnings + [
            f"{work.source.main}: {warning}" for work in self.all for warning in work.runner.warnings
        ]

    @property
    def failures(self) -> list[str]:
        return [work.failure for work in self.all if work.failure]
