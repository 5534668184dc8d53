"""From a lecture's survey to its transcript, chapters, keywords and summary."""

from dataclasses import dataclass, replace

from sitegen.build.values import Analysis, AnalysisInputs, Inputs, Survey
from sitegen.chapters.find import add_keyphrases, find_chapters
from sitegen.config import IndexSettings
from sitegen.course.corrections.anchors import Script
from sitegen.course.corrections.file import (
    EXPLAINS,
    KEY_PHRASES,
    Correction,
    describe_misfit,
    of_kind,
)
from sitegen.course.corrections.labels import (
    labels_left,
    retitled,
    with_explanations,
    with_own_phrases,
    without_hidden_phrases,
)
from sitegen.course.corrections.slides import CorrectedSlides
from sitegen.course.corrections.transcript import CorrectedTranscript, with_speakers
from sitegen.course.trim import trim_prosody, trim_sentences, trim_slides
from sitegen.keywords.extract import find_keywords, without_hidden
from sitegen.keywords.keyphrases import find_topics, key_phrases
from sitegen.model import CaptionTrack, Chapter, Content, Keyword, Prosody, Sentence, Slide, Span
from sitegen.running.runner import StageRunner
from sitegen.slides.decks.align import align_deck
from sitegen.slides.decks.sections import with_public_sections
from sitegen.slides.poster import poster
from sitegen.spans import without
from sitegen.summary.prosody import measure_prosody
from sitegen.summary.score import summarise
from sitegen.text import embeddings
from sitegen.text.corrections import apply_replacements
from sitegen.text.crossing import doubtful_spans
from sitegen.text.cues import make_cues
from sitegen.text.matter import Matter
from sitegen.text.sentences import sentences_from_cues, sentences_from_words
from sitegen.text.speakers import name_speakers


@dataclass(frozen=True)
class Shown:
    """What the site may hold of a lecture, on the published timeline. Later stages see nothing else."""

    language: str
    duration: float
    sentences: tuple[Sentence, ...]
    translations: dict[str, tuple[Sentence, ...]]  # By language.
    slides: tuple[Slide, ...]
    labels: tuple[Correction, ...]  # The author's key phrases and index passages, at their original times.


def analyse(brief: AnalysisInputs, runner: StageRunner) -> Analysis:
    survey = brief.survey.load()
    shown = show(brief, survey, runner)
    sentences, slides, language = shown.sentences, shown.slides, shown.language
    if not sentences:
        runner.warn("no speech was found, so it has no transcript. If it should, add captions beside it.")
    _warn_of_misfits(brief, survey, runner)
    prosody = _prosody(brief.inputs, survey, runner) if sentences else None
    chapters = chapters_of(brief, survey, shown, runner)
    starts = [chapter.start for chapter in chapters]
    keywords = _keywords(brief, shown, brief.index.model_copy(update={"hide": ()}), runner)
    keywords = with_explanations(keywords, shown.labels, survey.timeline, language)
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
        keywords=without_hidden(keywords, brief.index.hide, language),
        summary=runner.run("summarising", summarise, sentences, slides, starts, prosody, language),
        poster=_poster(brief, survey, slides, runner),
    )
    return Analysis(content, chapters, _keywords(brief, shown, IndexSettings(), runner))


def _keywords(
    brief: AnalysisInputs, shown: Shown, index: IndexSettings, runner: StageRunner
) -> tuple[Keyword, ...]:
    sentences, slides, language = shown.sentences, shown.slides, shown.language
    return runner.run("finding keywords", find_keywords, sentences, slides, language, index, brief.glossary)


def transcript(brief: AnalysisInputs, survey: Survey, runner: StageRunner) -> tuple[Sentence, ...]:
    """Of the whole recording."""
    heard = uncorrected_transcript(brief, survey, runner)
    return CorrectedTranscript(Script(heard), brief.corrections).sentences if brief.corrections else heard


def uncorrected_transcript(
    brief: AnalysisInputs, survey: Survey, runner: StageRunner
) -> tuple[Sentence, ...]:
    if survey.own_track:
        return _track_sentences(survey.own_track, brief, survey, runner)
    words = brief.recognised.load() if brief.recognised else ()
    sentences = runner.run("finding sentences", sentences_from_words, words, survey.language)
    return apply_replacements(sentences, brief.replacements)


def uncorrected_slides(brief: AnalysisInputs, survey: Survey, runner: StageRunner) -> tuple[Slide, ...]:
    """Of the whole recording."""
    if survey.deck and not brief.inputs.picture:
        heard = uncorrected_transcript(brief, survey, runner)
        return runner.run(
            "aligning the deck", align_deck, survey.deck, heard, survey.duration, survey.language, runner
        )
    return survey.slides_whole


def spoken_spans(survey: Survey, track: CaptionTrack | None) -> tuple[Span, ...]:
    """Where the words of a track, or the recognised ones, are published."""
    removed = without([(0.0, survey.duration)], survey.heard)
    if not (track and removed):
        return without(survey.heard, survey.tails)
    translated = track.language != survey.language
    return without(survey.heard, doubtful_spans(track.cues, removed, track.language, translated))


def show(brief: AnalysisInputs, survey: Survey, runner: StageRunner) -> Shown:
    timeline, language = survey.timeline, survey.language
    said = transcript(brief, survey, runner)
    sentences = trim_sentences(said, timeline, spoken_spans(survey, survey.own_track))
    translations = {
        track.language: trim_sentences(
            with_speakers(_track_sentences(track, brief, survey, runner), brief.corrections),
            timeline,
            spoken_spans(survey, track),
        )
        for track in survey.tracks
        if track.language != language
    }
    left = _corrected_slides(_slides_left(brief, survey, runner), brief, survey, runner)
    slides = with_public_sections(trim_slides(left, timeline, survey.seen), sentences, language)
    labels = of_kind(brief.corrections, KEY_PHRASES, EXPLAINS)
    if labels and brief.inputs.removals:
        whole = uncorrected_slides(brief, survey, runner)
        removed = Matter(said, whole, language).stems - Matter(sentences, slides, language).stems
        labels = labels_left(labels, removed, survey.heard, language)
    return Shown(language, timeline.duration, sentences, translations, slides, labels)


def _slides_left(brief: AnalysisInputs, survey: Survey, runner: StageRunner) -> tuple[Slide, ...]:
    """On the original timeline, with nothing that came up only in what was removed."""
    if not survey.deck or brief.inputs.picture:
        return survey.slides_seen
    said = uncorrected_transcript(brief, survey, runner)
    heard = without(survey.heard, brief.inputs.removals.hide)
    return runner.run(
        "aligning the deck", align_deck, survey.deck, said, survey.duration, survey.language, runner, heard
    )


def chapters_of(
    brief: AnalysisInputs, survey: Survey, shown: Shown, runner: StageRunner
) -> tuple[Chapter, ...]:
    sentences, slides, language = shown.sentences, shown.slides, shown.language
    chapters = tuple(Chapter(start, end, "") for start, end in brief.author_spans)
    chapters = chapters or found_chapters(brief, survey, shown, runner)
    if brief.author_spans or brief.corrections:
        chapters = _with_key_phrases(chapters, brief, shown, runner)
    if brief.corrections and not brief.author_spans:
        words, pictures = _corrected(brief, survey, runner)
        chapters = retitled(chapters, words.changes + pictures.changes, sentences, slides, language)
    chapters = with_own_phrases(chapters, shown.labels, survey.timeline)
    return without_hidden_phrases(chapters, brief.index, language)


def found_chapters(
    brief: AnalysisInputs, survey: Survey, shown: Shown, runner: StageRunner
) -> tuple[Chapter, ...]:
    """They are found without the corrections, so that none moves a chapter that the author has read."""
    if brief.corrections:
        shown = show(replace(brief, corrections=()), survey, runner)
    lecture = (shown.sentences, shown.slides, shown.duration, shown.language)
    taste = brief.taste.load() if brief.taste else None
    chapters = runner.run(
        "finding chapters", find_chapters, *lecture, brief.chapters, runner, taste, brief.writes_titles
    )
    return _with_key_phrases(chapters, brief, shown, runner)


def _with_key_phrases(
    chapters: tuple[Chapter, ...], brief: AnalysisInputs, shown: Shown, runner: StageRunner
) -> tuple[Chapter, ...]:
    """The index's model does better than MMToC's salient words only where it knows what phrases mean."""
    sentences, slides, language = shown.sentences, shown.slides, shown.language
    if brief.chapters.method == "mmtoc" or language != embeddings.LANGUAGE:
        return runner.run("finding key phrases", add_keyphrases, chapters, sentences, slides, language)
    topics = runner.run("finding key phrases", find_topics, sentences, slides, language)
    return tuple(replace(c, keyphrases=key_phrases(topics, (c.start, c.end))) for c in chapters)


def _corrected(
    brief: AnalysisInputs, survey: Survey, runner: StageRunner
) -> tuple[CorrectedTranscript, CorrectedSlides]:
    return (
        CorrectedTranscript(Script(uncorrected_transcript(brief, survey, runner)), brief.corrections),
        CorrectedSlides(uncorrected_slides(brief, survey, runner), brief.corrections),
    )


def _corrected_slides(
    slides: tuple[Slide, ...], brief: AnalysisInputs, survey: Survey, runner: StageRunner
) -> tuple[Slide, ...]:
    if not brief.corrections:
        return slides
    whole = CorrectedSlides(uncorrected_slides(brief, survey, runner), brief.corrections)
    return CorrectedSlides(slides, whole.for_each_showing, whole.seen).slides


def _warn_of_misfits(brief: AnalysisInputs, survey: Survey, runner: StageRunner) -> None:
    for corrected in _corrected(brief, survey, runner) if brief.corrections else ():
        for correction in corrected.misfits:
            runner.warn(f"{describe_misfit(correction)} Check it with `sitegen edit`.")


def _track_sentences(
    track: CaptionTrack, brief: AnalysisInputs, survey: Survey, runner: StageRunner
) -> tuple[Sentence, ...]:
    translated = track.language != survey.language
    cues = name_speakers(track.cues, brief.speakers, brief.speaker, spoken_spans(survey, track), translated)
    sentences = runner.run("reading captions", sentences_from_cues, cues, track.language)
    return apply_replacements(sentences, brief.replacements)


def _prosody(inputs: Inputs, survey: Survey, runner: StageRunner) -> Prosody | None:
    if not (inputs.voice and survey.sound):
        return None
    measured = runner.run("measuring the voice", measure_prosody, inputs.voice, survey.sound, runner)
    return trim_prosody(measured, survey.timeline)


def _poster(brief: AnalysisInputs, survey: Survey, slides: tuple[Slide, ...], runner: StageRunner) -> str:
    inputs = brief.inputs
    if not inputs.picture:
        return next((slide.image for slide in slides if slide.image), "")
    seen = _corrected_slides(survey.slides_seen, brief, survey, runner)
    return runner.run("making a poster", poster, inputs.picture, seen, survey.seen, runner, survey.language)
