"""Reading each lecture's inputs, checking that what they need is installed, and announcing the work."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from sitegen.build.attempts import SITE, Attempts
from sitegen.build.copies import without_copies
from sitegen.build.reporting import BuildObserver, Planned
from sitegen.build.stages import survey
from sitegen.build.values import Inputs
from sitegen.config import Quality, Settings
from sitegen.course.discover import Contents
from sitegen.course.source import Source
from sitegen.disk import stamp
from sitegen.errors import LectureError
from sitegen.export.formats import clock
from sitegen.model import Probe, Recording
from sitegen.programs import FFMPEG, FFPROBE, TESSERACT
from sitegen.running.runner import StageRunner
from sitegen.running.workspace import Workspace
from sitegen.speech.engine import Engine, engine_for

# Roughly how many seconds of recording one core gets through in a second.
_RECOGNITION_SPEED = {"fast": 12.0, "balanced": 4.5, "best": 1.0}
_CAPTIONED_SPEED = 40.0


def begin(contents: Contents, workspace: Workspace) -> tuple[Contents, Attempts]:
    """The course without the copies of what it withholds, and an attempt at each lecture that remains."""
    runner = workspace.runner(SITE)
    contents = without_copies(contents, runner)
    workspace.observer.idle(SITE)
    attempts = Attempts(contents.sources, workspace)
    attempts.site_runner.trace.include(runner.trace)
    return contents, attempts


def prepare(
    contents: Contents, settings: Settings, attempts: Attempts, observer: BuildObserver
) -> list[Inputs]:
    if any(source.pictures for source in contents.sources):
        FFMPEG.require()
        FFPROBE.require()
    lectures = attempts.each(partial(_read_inputs, settings, engine_for(settings.speech)), contents.sources)
    due = unsurveyed(lectures, attempts)
    _check_programs(due)
    quality, jobs = settings.speech.quality, attempts.workspace.jobs
    durations = {inputs.source.name: inputs.duration for inputs in lectures}
    expected = {inputs.source.name: _expected_seconds(inputs, quality, jobs) for inputs in due}
    observer.planned(
        [Planned(s, durations.get(s.name, 0.0), expected.get(s.name, 0.0)) for s in contents.sources],
        contents.withheld,
    )
    return lectures


def unsurveyed(lectures: list[Inputs], attempts: Attempts) -> list[Inputs]:
    return [inputs for inputs in lectures if not attempts.runners[inputs.source.name].has(survey, inputs)]


def _check_programs(due: list[Inputs]) -> None:
    if any(inputs.main for inputs in due):
        FFMPEG.version()
    if languages := {inputs.language for inputs in due if inputs.picture}:
        from sitegen.slides.reading.ocr import check_language

        TESSERACT.version()
        for language in sorted(languages - {""}):
            check_language(language)


def _expected_seconds(inputs: Inputs, quality: Quality, jobs: int) -> float:
    recognised = inputs.voice and not inputs.captions
    speed = _RECOGNITION_SPEED[quality] if recognised else _CAPTIONED_SPEED
    return 2 + inputs.duration / speed / jobs


@dataclass(frozen=True)
class _Unprobed:
    path: Path = field(compare=False)
    digest: str


def _probe(file: _Unprobed, runner: StageRunner) -> Probe:
    from sitegen.media.probe import probe

    [found] = runner.map(probe, [file.path])
    return found


def _read_inputs(settings: Settings, engine: Engine, source: Source, runner: StageRunner) -> Inputs:
    """Also sets the runner to watch the files from here on."""
    if source.fault:
        raise LectureError(source.fault)
    read_once = (source.notes_file, source.corrections_file, source.chapters)  # No key has their digests.
    runner.watched = tuple((path, stamp(path)) for path in source.files if path not in read_once)

    def recording(path: Path) -> Recording:
        digest = runner.cache.digest_file(path)
        return Recording(path, digest, runner.run("probing", _probe, _Unprobed(path, digest), runner))

    picture = next((found for found in map(recording, source.pictures) if found.probe.video), None)
    voice = next((found for found in map(recording, source.voices) if found.probe.audio), None)
    if main := picture or voice:
        for path in source.pictures:
            with suppress(LectureError):  # A spare copy may be damaged.
                if abs(recording(path).probe.duration - main.probe.duration) > 5 + 0.02 * main.probe.duration:
                    runner.warn(
                        f"{path.name} is taken for the same lecture but differs in length. "
                        "If it is another lecture, rename it."
                    )
    if main and main.probe.ends_abruptly:
        runner.warn(
            f"it ends abruptly at {clock(main.probe.duration)}, so it may be cut off. "
            "If the lecture was longer, copy the file again."
        )
    deck = source.deck
    if deck and source.deck_is_guessed and not picture:
        runner.warn(
            f"{deck.name} is not used, since no picture shows that it is the deck. "
            "If it is, give it the recording's name."
        )
        deck = None
    return Inputs(
        picture=picture,
        voice=voice,
        captions=tuple((runner.document(path), language) for path, language in source.captions),
        deck=runner.document(deck) if deck else None,
        course_language=settings.language,
        own_language=source.notes.language,
        removals=source.notes.removals,
        engine=engine,
        source=source,
    )
