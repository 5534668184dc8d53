"""One lecture's stages, wired together. Each runs only if the cache lacks its result."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, ParamSpec, cast, get_type_hints

from sitegen.build.authored import author_chapters, author_tracks
from sitegen.build.inputs import Inputs
from sitegen.build.results import Draft, Survey
from sitegen.chapters.find import add_keyphrases, find_chapters
from sitegen.course import trim
from sitegen.errors import LectureError, ProgramError
from sitegen.export.webvtt import captions_vtt
from sitegen.keywords.extract import find_keywords
from sitegen.model import (
    CaptionTrack,
    Chapter,
    Lecture,
    Recording,
    Result,
    Sentence,
    Slide,
    Sound,
    Timeline,
    Word,
)
from sitegen.publish.budget import shows_slides
from sitegen.running.runner import StageRunner
from sitegen.running.workers import WorkerError
from sitegen.slides.decks.align import align_deck, spread_deck
from sitegen.slides.decks.deck import Deck, read_deck
from sitegen.slides.find import find_slides
from sitegen.slides.poster import poster
from sitegen.speech.adapt import adapt
from sitegen.speech.language import detect_language
from sitegen.speech.recognise import recognise
from sitegen.speech.recognition import Recognition
from sitegen.speech.sound import choose_sound
from sitegen.speech.terms import gather_terms, slide_terms
from sitegen.summary.prosody import measure_prosody
from sitegen.summary.score import summarise
from sitegen.text.corrections import apply_replacements, doubtful_words, keep_word_times, name_speakers
from sitegen.text.cues import make_cues
from sitegen.text.sentences import sentences_from_cues, sentences_from_words

Arguments = ParamSpec("Arguments")


class Analysis:
    """Each property is worked out when first asked for. Those named "original" ignore the trims."""

    def __init__(
        self,
        inputs: Inputs,
        runner: StageRunner,
        glossary: Sequence[str] = (),
        course_terms: Sequence[str] = (),
    ) -> None:
        self.inputs, self.runner, self.glossary, self.course_terms = inputs, runner, glossary, course_terms
        self.source, self.settings = inputs.source, inputs.settings

    def _stage(
        self, doing: str, function: Callable[Arguments, Result], *args: Arguments.args, **_: Arguments.kwargs
    ) -> Result:
        """Call a stage through the cache, keyed by the content of its arguments."""

        def identity(argument: object) -> object:
            if isinstance(argument, Recording):
                return argument.digest
            if isinstance(argument, Path):
                return (argument.name, self.inputs.digests[argument])
            if argument is self.settings.speech:
                return self.inputs.model
            return None if argument is self.runner else argument

        def compute(inner: StageRunner) -> Result:
            call = cast(Callable[..., Result], function)
            return call(*(inner if argument is self.runner else argument for argument in args))

        kind: Any = get_type_hints(function)["return"]
        return cast(Result, self.runner.stage(doing, [*map(identity, args)], kind, compute).load())

    @cached_property
    def sound(self) -> Sound | None:
        voice = self.inputs.voice
        return self._stage("checking the sound", choose_sound, voice, self.runner) if voice else None

    @cached_property
    def tracks(self) -> tuple[CaptionTrack, ...]:
        return author_tracks(self.inputs, self.runner)

    @cached_property
    def language(self) -> str:
        given, voice = self.inputs.language, self.inputs.voice
        captioned = [track.language for track in self.tracks]
        if given and (given in captioned or not captioned or (voice and self.source.notes.language)):
            return given
        if voice and self.sound and (given or len(captioned) != 1):
            speech = self.settings.speech
            if spoken := self._stage(
                "finding the language", detect_language, voice, self.sound, speech, self.runner
            ):
                return spoken
        return captioned[0] if captioned else "en"

    @cached_property
    def own_track(self) -> CaptionTrack | None:
        """The author's captions in the language spoken; any others are translations."""
        return next((track for track in self.tracks if track.language == self.language), None)

    @cached_property
    def original_duration(self) -> float:
        if not self.inputs.main and not self.tracks:
            raise LectureError(f"{self.source.main}: holds no captions. Export it again or remove it.")
        return self.inputs.duration or max(cue.end for track in self.tracks for cue in track.cues)

    @cached_property
    def timeline(self) -> Timeline:
        return self.inputs.timeline(self.original_duration)

    @cached_property
    def deck(self) -> Deck | None:
        if not (path := self.source.deck):
            return None
        try:
            return self._stage("reading the deck", read_deck, path, self.language, self.runner)
        except ProgramError:
            raise
        except LectureError as error:
            self.runner.warn(str(error).removeprefix(f"{self.source.main.parent}{os.sep}"))
        except WorkerError as error:
            self.runner.warn(f"{path.name}: reading the deck failed twice ({error}). Export it again.")
        return None

    @cached_property
    def slides_seen(self) -> tuple[Slide, ...]:
        if not self.inputs.picture:
            return ()
        picture, kept = self.inputs.picture, self.timeline.kept
        return self._stage(
            "finding slides", find_slides, picture, self.deck, self.language, kept, self.runner
        )

    @cached_property
    def slides_expected(self) -> tuple[Slide, ...]:
        """What is known of the slides before the speech is."""
        if self.slides_seen or not self.deck:
            return self.slides_seen
        return spread_deck(self.deck, self.original_duration)

    @cached_property
    def recognition(self) -> Recognition | None:
        voice, speech = self.inputs.voice, self.settings.speech
        if self.own_track or not voice or not self.sound:
            return None
        slides = self.slides_expected
        return self._stage(
            "recognising speech", recognise, voice, self.sound, self.language, slides, speech, self.runner
        )

    @cached_property
    def words(self) -> tuple[Word, ...]:
        voice, speech = self.inputs.voice, self.settings.speech
        if not (voice and self.sound and self.recognition):
            return ()
        notes, slides = self.source.notes.body, self.slides_expected
        terms = self._stage(
            "gathering terms", gather_terms, self.glossary, notes, slides, self.course_terms, self.language
        )
        return self._stage(
            "checking terms", adapt, voice, self.sound, self.recognition, terms, speech, self.runner
        )

    @property
    def _drafted_words_key(self) -> str:
        key = self.runner.key("drafted words", self.inputs.voice and self.inputs.voice.digest, revision=1)
        self.runner.trace.keys.add(key)
        return key

    def _track_sentences(self, track: CaptionTrack) -> tuple[Sentence, ...]:
        cues = name_speakers(track.cues, self.settings.speakers, self.source.notes.speaker)
        return self._stage("reading captions", sentences_from_cues, cues, track.language)

    @cached_property
    def original_sentences(self) -> tuple[Sentence, ...]:
        key = self._drafted_words_key
        if self.own_track:
            sentences = self._track_sentences(self.own_track)
            with suppress(KeyError):
                drafted = self.runner.cache.load(key, tuple[Word, ...])
                sentences = self._stage("timing words", keep_word_times, sentences, drafted)
        else:
            sentences = self._stage("finding sentences", sentences_from_words, self.words, self.language)
        return apply_replacements(sentences, self.settings.replace)

    @cached_property
    def sentences(self) -> tuple[Sentence, ...]:
        return trim.trim_sentences(self.original_sentences, self.timeline)

    @cached_property
    def slides(self) -> tuple[Slide, ...]:
        if self.slides_seen or not self.deck or self.inputs.picture:
            return trim.trim_slides(self.slides_seen, self.timeline)
        duration = self.timeline.duration
        return self._stage(
            "aligning the deck", align_deck, self.deck, self.sentences, duration, self.language, self.runner
        )

    @cached_property
    def found_chapters(self) -> tuple[Chapter, ...]:
        content = (self.sentences, self.slides, self.timeline.duration, self.language)
        return self._stage("finding chapters", find_chapters, *content, self.settings.chapters, self.runner)

    @property
    def original_chapters(self) -> tuple[Chapter, ...]:
        return author_chapters(self.inputs, self.original_duration, self.runner) or tuple(
            replace(chapter, title=chapter.title or self.source.title)
            for chapter in trim.restore_chapters(self.found_chapters, self.timeline)
        )

    @property
    def captions(self) -> tuple[CaptionTrack, ...]:
        texts = {self.language: self.sentences}
        for track in self.tracks:
            if track is not self.own_track:
                texts[track.language] = trim.trim_sentences(self._track_sentences(track), self.timeline)
        return tuple(
            CaptionTrack(language, self._stage("making captions", make_cues, sentences, language))
            for language, sentences in texts.items()
            if sentences
        )

    def survey(self) -> Survey:
        timeline = self.timeline
        slides = trim.trim_slides(self.slides_expected, timeline)
        return Survey(
            language=self.language,
            original_duration=self.original_duration,
            timeline=timeline,
            sound=self.sound,
            recognised=self.recognition is not None,
            terms=slide_terms(slides, self.language),
            shows_slides=bool(self.slides_seen) and shows_slides(slides, timeline.duration),
            picture_bytes=sum(
                self.runner.picture(name).stat().st_size for name in {s.image for s in slides} - {""}
            ),
        )

    def lecture(self, authored: tuple[Chapter, ...]) -> Lecture:
        """`authored` are the author's chapters, trimmed; with none, chapters are found."""
        sentences, slides, language = self.sentences, self.slides, self.language
        picture, voice = self.inputs.picture, self.inputs.voice
        if not sentences:
            self.runner.warn(
                "no speech was found, so it has no transcript. If it should, add captions beside it."
            )
        prosody = None
        if voice and self.sound and sentences:
            measured = self._stage("measuring the voice", measure_prosody, voice, self.sound, self.runner)
            prosody = trim.trim_prosody(measured, self.timeline)
        if picture:
            cover = self._stage(
                "making a poster", poster, picture, self.slides_seen, self.timeline.kept, self.runner
            )
        else:
            cover = next((slide.image for slide in slides if slide.image), "")
        if authored:
            chapters = self._stage(
                "finding key phrases", add_keyphrases, authored, sentences, slides, language
            )
        else:
            chapters = self.found_chapters
        starts = [chapter.start for chapter in chapters]
        index = self.settings.index
        return Lecture(
            slug="",  # Names are filled in when it is published, so that a rename analyses nothing again.
            title="",
            source="",
            language=language,
            duration=self.timeline.duration,
            sentences=sentences,
            automatic=self.own_track is None,
            captions=self.captions,
            slides=slides,
            chapters=chapters,
            keywords=self._stage(
                "finding keywords", find_keywords, sentences, slides, language, index, self.glossary
            ),
            summary=self._stage("summarising", summarise, sentences, slides, starts, prosody, language),
            poster=cover,
        )

    def draft(self) -> Draft:
        if self.own_track or not self.words:
            return Draft(self.original_chapters, "", ())
        # Kept so that, once the draft is edited, its unchanged words keep their times with no recognition.
        self.runner.cache.save(self._drafted_words_key, self.words)
        words = [word for sentence in self.original_sentences for word in sentence.words]
        captions = captions_vtt(make_cues(self.original_sentences, self.language))
        return Draft(self.original_chapters, captions, tuple(doubtful_words(words, self.language)))
