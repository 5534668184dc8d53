"""A lecture's table of contents."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from sitegen.chapters.keyphrases import key_phrases
from sitegen.chapters.mmtoc import mmtoc_boundaries
from sitegen.chapters.speech_features import usual_length
from sitegen.chapters.transcript import Transcript
from sitegen.config import ChapterSettings
from sitegen.model import Chapter, Runner, Sentence, Slide


def find_chapters(
    sentences: Sequence[Sentence],
    slides: Sequence[Slide],
    duration: float,
    language: str,
    settings: ChapterSettings,
    runner: Runner,
) -> tuple[Chapter, ...]:
    transcript = Transcript(sentences, duration, language)
    count = max(1.0, settings.density * duration / max(30, usual_length(duration)))
    spans = list(pairwise([0.0, *mmtoc_boundaries(transcript, slides, count), duration]))
    return tuple(
        Chapter(*span, phrases[0].capitalize() if phrases else "", phrases)
        for span, phrases in zip(spans, key_phrases(transcript, slides, spans), strict=True)
    )


def add_keyphrases(
    chapters: Sequence[Chapter], sentences: Sequence[Sentence], slides: Sequence[Slide], language: str
) -> tuple[Chapter, ...]:
    """For chapters that the author wrote."""
    transcript = Transcript(sentences, max((chapter.end for chapter in chapters), default=0.0), language)
    found = key_phrases(transcript, slides, [(chapter.start, chapter.end) for chapter in chapters])
    return tuple(
        replace(chapter, keyphrases=phrases) for chapter, phrases in zip(chapters, found, strict=True)
    )
