"""What the chapters of one lecture are found from."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sitegen.chapters.boundaries.speech_features import speech_features
from sitegen.chapters.mmtoc.saliency import SalientWords, salient_words
from sitegen.chapters.series import Features, Floats
from sitegen.chapters.titles.spelling import Spelling
from sitegen.chapters.titles.writer import Writer
from sitegen.chapters.transcript import Transcript
from sitegen.model import Runner, Slide, costly
from sitegen.text import embeddings

_SENTENCES_A_TASK = 128


@dataclass(frozen=True)
class Material:
    transcript: Transcript
    slides: Sequence[Slide]
    meanings: Floats | None  # Each sentence's embedding; None when the lecture is not in English.
    writer: Writer | None = None  # Only with `meanings`. Without it, titles are picked, not written.

    @cached_property
    def speech_features(self) -> Features:
        return speech_features(self.transcript, self.meanings)

    @cached_property
    def salient_words(self) -> SalientWords:
        return salient_words(self.transcript, self.slides)

    @cached_property
    def spelling(self) -> Spelling:
        return Spelling(self.transcript, self.slides)


def embed_sentences(transcript: Transcript, runner: Runner) -> Floats | None:
    if transcript.language != embeddings.LANGUAGE or not transcript.sentences:
        return None
    texts = [sentence.text for sentence in transcript.sentences]
    tasks = [texts[first : first + _SENTENCES_A_TASK] for first in range(0, len(texts), _SENTENCES_A_TASK)]
    parts = []
    for part in runner.map(_embed, tasks):
        parts.append(part)
        runner.progress(0.8 * len(parts) / len(tasks))
    return np.frombuffer(b"".join(parts), dtype="<f2").reshape(len(texts), -1).astype(np.float32)


@costly(revision=1)
def _embed(texts: list[str]) -> bytes:
    return embeddings.embed(texts).astype("<f2").tobytes()
