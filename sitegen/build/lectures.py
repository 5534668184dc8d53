"""Taking a course's lectures through their analysis, so that one's failure does not stop the others."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from sitegen.build.authored import author_chapters
from sitegen.build.cache import digest
from sitegen.build.discover import Contents, Source
from sitegen.build.failures import explain
from sitegen.build.inputs import Inputs, read_inputs
from sitegen.build.programs import FFMPEG, FFPROBE, TESSERACT
from sitegen.build.reporting import Planned
from sitegen.build.results import Survey
from sitegen.build.runner import Saved, StageRunner
from sitegen.build.trim import trim_chapters
from sitegen.build.workspace import Workspace
from sitegen.config import Settings
from sitegen.errors import LectureError
from sitegen.model import Chapter, Lecture

if TYPE_CHECKING:
    from sitegen.build.analysis import Analysis

# Roughly how many seconds of recording one core gets through in a second.
_RECOGNITION_SPEED = {"fast": 12.0, "balanced": 4.5, "best": 1.0}
_CAPTIONED_SPEED = 40.0
_SURVEY = "preparing"


@dataclass
class Work:
    """One lecture on its way through a build. Each step fills in a field."""

    source: Source
    runner: StageRunner
    failure: str = ""

    def __post_init__(self) -> None:
        self.inputs: Inputs
        self.survey: Survey
        self.authored: tuple[Chapter, ...]  # The author's chapters, trimmed.
        self.lecture: Saved[Lecture]

    @property
    def is_surveyed(self) -> bool:
        try:
            self.runner.recall(self.runner.key(_SURVEY, self.inputs.survey_key), Survey)
        except KeyError:
            return False
        return True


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

    def each(self, step: Callable[[Work], None], works: Iterable[Work] | None = None) -> None:
        self.workspace.each(lambda work: self.attempt(step, work), self.sound if works is None else works)

    def plan(self) -> list[Planned]:
        """Read and probe the files, check that what they need is installed, and announce the work."""
        if any(work.source.pictures for work in self.all):
            FFMPEG.require()
            FFPROBE.require()

        def read(work: Work) -> None:
            work.inputs = read_inputs(work.source, self.settings, work.runner)

        self.each(read)
        planned = [self._planned(work) for work in self.all]
        due = [work.inputs for work, plan in zip(self.all, planned, strict=True) if plan.expected]
        if any(inputs.main for inputs in due):
            FFMPEG.version()
        if filmed := {inputs.language for inputs in due if inputs.picture}:
            from sitegen.slides.ocr import check_language

            TESSERACT.version()
            for language in sorted(filmed - {""}):
                check_language(language)
        self.workspace.observer.planned(planned, self.contents.withheld)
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

    def analysis(self, work: Work, runner: StageRunner, course_terms: Sequence[str] = ()) -> "Analysis":
        # Imported late: it loads the heavy libraries, which an unchanged course does not need.
        from sitegen.build.analysis import Analysis

        return Analysis(work.inputs, runner, self.contents.glossary, course_terms)

    def survey(self, work: Work) -> None:
        """The slow stages, which depend on no other lecture."""
        key = work.inputs.survey_key
        work.survey = work.runner.stage(
            _SURVEY, key, Survey, lambda r: self.analysis(work, r).survey()
        ).load()

    def course_terms(self) -> dict[str, tuple[str, ...]]:
        """The terms on all the lectures' slides, by language."""
        terms: dict[str, set[str]] = {}
        for work in self.sound:
            terms.setdefault(work.survey.language, set()).update(work.survey.terms)
        return {language: tuple(sorted(found)) for language, found in terms.items()}

    def analyse(self, work: Work, course_terms: dict[str, tuple[str, ...]]) -> None:
        source, settings = work.source, self.settings
        terms = course_terms.get(work.survey.language, ()) if work.survey.recognised else ()
        authored = author_chapters(work.inputs, work.survey.original_duration, work.runner)
        work.authored = trim_chapters(authored, work.survey.timeline)
        # Titles are put back afterwards, so that editing one analyses nothing again.
        spans = tuple(Chapter(chapter.start, chapter.end, "") for chapter in work.authored)
        key = (
            work.inputs.survey_key,
            (spans, source.notes.speaker, source.notes.body),
            (settings.chapters, settings.index, settings.replace, settings.speakers),
            digest(self.contents.glossary, terms),
        )
        work.lecture = work.runner.stage(
            "analysing", key, Lecture, lambda r: self.analysis(work, r, terms).lecture(spans)
        )

    @property
    def warnings(self) -> list[str]:
        return self.contents.warnings + [
            f"{work.source.main}: {warning}" for work in self.all for warning in work.runner.warnings
        ]

    @property
    def failures(self) -> list[str]:
        return [work.failure for work in self.all if work.failure]
