"""The speech stages: a recording's language, its words, and the course's terms among them."""

from collections.abc import Sequence
from itertools import islice

from sitegen.media.audio import samples
from sitegen.model import Recording, Runner, Slide, Sound, Word
from sitegen.speech.engine import Engine
from sitegen.speech.recognition import Recognition
from sitegen.speech.spelling import respell
from sitegen.speech.terms import Term
from sitegen.speech.windows import LONGEST, speech_windows

WINDOWS_READ = 9  # For the language: past a greeting or an introduction in another one.
# Whisper spells these scripts out nearly byte by byte, and a full window would pass its limit of 224 tokens.
MANY_TOKENS = frozenset("am as bn bo gu hi hy ka km kn lo ml mr my ne pa sa si ta te th".split())  # noqa: SIM905


def detect_language(recording: Recording, sound: Sound, engine: Engine, runner: Runner) -> str:
    """The language's code; empty when nobody speaks."""
    windows = list(islice(speech_windows(samples(recording, sound)), WINDOWS_READ))
    return engine.language(windows, runner) if windows else ""


def recognise(
    recording: Recording, sound: Sound, language: str, slides: Sequence[Slide], engine: Engine, runner: Runner
) -> Recognition:
    """The first pass, which knows only the lecture's own slides."""
    windows = speech_windows(samples(recording, sound), LONGEST // 2 if language in MANY_TOKENS else LONGEST)
    passages = []
    for passage in engine.transcribe(windows, language, slides, runner):
        if passage[0].words:
            passages.append(passage)
            runner.progress(min(passage[0].words[-1].end / max(recording.probe.duration, 1.0), 1.0))
    return Recognition(language, tuple(passages))


def adapt(
    recording: Recording,
    sound: Sound,
    recognition: Recognition,
    terms: Sequence[Term],
    engine: Engine,
    alpha: float,
    runner: Runner,
) -> tuple[Word, ...]:
    """The later pass: weighing the course's terms against what was heard."""
    words = list(engine.favour(terms, alpha, recognition, (recording, sound), runner))
    return tuple(respell(words, terms, recognition.language))
