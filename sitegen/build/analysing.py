"""From a lecture's survey to its transcript, chapters, keywords and summary."""

from dataclasses import dataclass

from sitegen.build.values import Analysis, AnalysisInputs, Inputs, Survey, Vocabulary
from sitegen.chapters.find import add_keyphrases, find_chapters
from sitegen.course.trim import trim_prosody, trim_sentences, trim_slides
from sitegen.keywords.extract import find_keywords
from sitegen.model import CaptionTrack, Chapter, Content, Prosody, Sentence, Slide, Word
from sitegen.running.runner import StageRunner
from sitegen.slides.decks.align import align_deck
from sitegen.slides.poster import poster
from sitegen.speech.recognise import adapt
from sitegen.speech.terms import gather_terms
from sitegen.summary.prosody import measure_prosody
from sitegen.summary.score import summarise
from sitegen.text.corrections import apply_replacements, keep_word_times, name_speakers
from sitegen.text.cues import make_cues
from sitegen.text.sentences import sentences_from_cues, sentences_from_words


@dataclass(frozen=True)
class Shown:
    """What the site may hold of a lecture, on the published timeline. Later stages see nothing else."""

    language: str
    duration: float
    sentences: tuple[Sentence, ...]
    translations: dict[str, tuple[Sentence, ...]]  # By language.
    slides: tuple[Slide, ...]


def boost(
    inputs: Inputs, survey: Survey, vocabulary: Vocabulary, alpha: float, runner: StageRunner
) -> tuple[Word, ...]:
    """The recognised words, once the course's terms are weighed in."""
    assert inputs.voice and survey.sound and survey.recognition
    terms = gather_terms(
        vocabulary.glossary,
        vocabulary.notes,
        survey.slides_expected,
        vocabulary.course_terms,
        survey.language,
    )
    return adapt(inputs.voice, survey.sound, survey.recognition, terms, inputs.engine, alpha, runner)


def analyse(brief: AnalysisInputs, runner: StageRunner) -> Analysis:
    survey = brief.survey.load()
    shown = show(brief, survey, runner)
    sentences, slides, language = shown.sentences, shown.slides, shown.language
    if not sentences:
        runner.warn("no speech was found, so it has no transcript. If it should, add captions beside it.")
    prosody = _prosody(brief.inputs, survey, runner) if sentences else None
    chapters = chapters_of(brief, shown, runner)
    starts = [chapter.start for chapter in chapters]
    content = Content(
        language=language,
        duration=shown.duration,
        sentences=sentences,
        automatic=survey.own_track is None or survey.own_track.automatic,
        captions=tuple(
            CaptionTrack(code, runner.run("making captions", make_cues, text, code))
            for code, text in ({language: sentences} | shown.translations).items()
            if text
        ),
        slides=slides,
        keywords=runner.run(
            "finding keywords", find_keywords, sentences, slides, language, brief.index, brief.glossary
        ),
        summary=runner.run("summarising", summarise, sentences, slides, starts, prosody, language),
        poster=_poster(brief.inputs, survey, slides, runner),
    )
    return Analysis(content, chapters)


def transcript(brief: AnalysisInputs, survey: Survey, runner: StageRunner) -> tuple[Sentence, ...]:
    """Of the whole recording."""
    if survey.own_track:
        sentences = _track_sentences(survey.own_track, brief, runner)
        if brief.drafted:
            sentences = runner.run("timing words", keep_word_times, sentences, brief.drafted)
    else:
        words = brief.recognised.load() if brief.recognised else ()
        sentences = runner.run("finding sentences", sentences_from_words, words, survey.language)
    return apply_replacements(sentences, brief.replacements)


def show(brief: AnalysisInputs, survey: Survey, runner: StageRunner) -> Shown:
    timeline, language = survey.timeline, survey.language
    sentences = trim_sentences(transcript(brief, survey, runner), timeline)
    translations = {
        track.language: trim_sentences(_track_sentences(track, brief, runner), timeline)
        for track in survey.tracks
        if track.language != language
    }
    if survey.deck and not brief.inputs.picture:
        slides = runner.run(
            "aligning the deck", align_deck, survey.deck, sentences, timeline.duration, language, runner
        )
    else:
        slides = trim_slides(survey.slides_seen, timeline)
    return Shown(language, timeline.duration, sentences, translations, slides)


def chapters_of(brief: AnalysisInputs, shown: Shown, runner: StageRunner) -> tuple[Chapter, ...]:
    sentences, slides, language = shown.sentences, shown.slides, shown.language
    if untitled := [Chapter(start, end, "") for start, end in brief.author_spans]:
        return runner.run("finding key phrases", add_keyphrases, untitled, sentences, slides, language)
    return runner.run(
        "finding chapters", find_chapters, sentences, slides, shown.duration, language, brief.chapters, runner
    )


def _track_sentences(track: CaptionTrack, brief: AnalysisInputs, runner: StageRunner) -> tuple[Sentence, ...]:
    cues = name_speakers(track.cues, brief.speakers, brief.speaker)
    return runner.run("reading captions", sentences_from_cues, cues, track.language)


def _prosody(inputs: Inputs, survey: Survey, runner: StageRunner) -> Prosody | None:
    if not (inputs.voice and survey.sound):
        return None
    measured = runner.run("measuring the voice", measure_prosody, inputs.voice, survey.sound, runner)
    return trim_prosody(measured, survey.timeline)


def _poster(inputs: Inputs, survey: Survey, slides: tuple[Slide, ...], runner: StageRunner) -> str:
    if not inputs.picture:
        return next((slide.image for slide in slides if slide.image), "")
    kept = survey.timeline.kept
    return runner.run("making a poster", poster, inputs.picture, survey.slides_seen, kept, runner)
