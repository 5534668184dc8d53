"""The steps that every command takes lectures through: survey, brief and analyse."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from operator import call

from sitegen.build import stages
from sitegen.build.attempts import Attempts
from sitegen.build.authored import author_chapters
from sitegen.build.media import encoded
from sitegen.build.values import Analysed, AnalysisInputs, Briefed, Inputs, Surveyed, Vocabulary
from sitegen.config import Settings
from sitegen.course.trim import trim_chapters
from sitegen.digests import digest
from sitegen.media.encode import Job
from sitegen.model import Recording, Word
from sitegen.running.runner import StageRunner

# With less text than this to analyse, starting a process for each worker costs more than it saves.
_SEPARATE_SECONDS = 3600


def survey(inputs: Inputs, runner: StageRunner) -> Surveyed:
    saved = runner.stage("preparing", stages.survey, inputs, runner)
    return Surveyed(inputs.source, inputs, saved, runner.run("preparing", stages.overview, saved, runner))


def brief_all(
    surveyed: Sequence[Surveyed], settings: Settings, glossary: tuple[str, ...], attempts: Attempts
) -> list[Briefed]:
    """Recognition favours the terms on the slides of all the lectures in its language."""
    found: dict[str, set[str]] = defaultdict(set)
    for lecture in surveyed:
        found[lecture.overview.language].update(lecture.overview.terms)
    terms = {language: tuple(sorted(each)) for language, each in found.items()}
    return attempts.each(partial(_brief, settings, glossary, terms), surveyed)


def _brief(
    settings: Settings,
    glossary: tuple[str, ...],
    terms: dict[str, tuple[str, ...]],
    lecture: Surveyed,
    runner: StageRunner,
) -> Briefed:
    inputs, overview, notes = lecture.inputs, lecture.overview, lecture.source.notes
    chapters = author_chapters(inputs, overview.duration, runner)
    recognised = None
    if overview.recognised:
        vocabulary = Vocabulary(glossary, notes.body, terms[overview.language])
        recognised = runner.stage(
            "checking terms", stages.boost, inputs, lecture.survey, vocabulary, settings.speech.alpha, runner
        )
    brief = AnalysisInputs(
        inputs=inputs,
        survey=lecture.survey,
        recognised=recognised,
        drafted=_drafted_words(inputs.voice, runner),
        speaker=notes.speaker,
        speakers=settings.speakers,
        replacements=settings.replace,
        glossary=glossary,
        index=settings.index,
        chapters=settings.chapters,
        author_spans=tuple((c.start, c.end) for c in trim_chapters(chapters, overview.timeline)),
        corrections=lecture.source.corrections,
    )
    return Briefed(lecture.source, lecture, chapters, brief)


def drafted_words_key(voice: Recording | None) -> str:
    return digest("drafted words", 1, voice and voice.digest)


def _drafted_words(voice: Recording | None, runner: StageRunner) -> tuple[Word, ...]:
    runner.trace.keys.add(key := drafted_words_key(voice))
    with suppress(KeyError):
        return tuple(runner.cache.load(key, tuple[Word, ...]))
    return ()


def analyse_all(
    briefed: Sequence[Briefed], media: dict[str, Job], attempts: Attempts, workers_idle: bool
) -> list[Analysed]:
    """The media is encoded meanwhile, to keep every core busy."""
    due = {
        each.source.name: each.surveyed.overview.timeline.duration
        for each in briefed
        if not attempts.runners[each.source.name].has(stages.analyse, each.brief)
    }
    separate = len(due) > 1 and sum(due.values()) > _SEPARATE_SECONDS and workers_idle
    if separate:
        attempts.workspace.separate_workers()

    def encode(lecture: Briefed, runner: StageRunner) -> None:
        if job := media.get(lecture.source.name):
            encoded(job, runner)

    def analyse(lecture: Briefed, runner: StageRunner) -> Analysed:
        stage = runner.delegate if separate and lecture.source.name in due else runner.stage
        return Analysed(lecture.source, lecture, stage("analysing", stages.analyse, lecture.brief, runner))

    steps: list[Callable[[Briefed, StageRunner], Analysed | None]] = [encode, analyse]
    work: list[Callable[[], Analysed | None]] = [
        partial(attempts.one, step, lecture) for lecture in briefed for step in steps
    ]
    results = attempts.workspace.each(call, work, attempts.workspace.jobs)
    return [each for each in results if each and each.source.name not in attempts.failed]
