"""The later pass: weighing the course's terms against what was heard."""

from collections.abc import Sequence

from sitegen.config import SpeechSettings
from sitegen.model import Recording, Runner, Sound, Word
from sitegen.speech.recognition import Recognition
from sitegen.speech.spelling import respell
from sitegen.speech.terms import Term


def adapt(
    recording: Recording,
    sound: Sound,
    recognition: Recognition,
    terms: Sequence[Term],
    settings: SpeechSettings,
    runner: Runner,
) -> tuple[Word, ...]:
    return tuple(respell(recognition.words, terms, recognition.language))
