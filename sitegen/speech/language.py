"""Telling a recording's language from its speech."""

from collections import Counter
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING

from sitegen.config import SpeechSettings
from sitegen.media.audio import Samples, samples
from sitegen.model import Recording, Runner, Sound
from sitegen.speech.models import model_name
from sitegen.speech.windows import speech_windows

if TYPE_CHECKING:
    from sitegen.speech.whisper.model import Choice

LISTENER = "openai/whisper-base"
WINDOWS_READ = 9  # Past a greeting or an introduction in another language.
WINDOWS_HEARD = 3


@dataclass(frozen=True, slots=True)
class _Task:
    model: "Choice"
    heard: list[Samples]


def detect_language(recording: Recording, sound: Sound, settings: SpeechSettings, runner: Runner) -> str:
    """The language's code; empty when nobody speaks."""
    windows = list(islice(speech_windows(samples(recording, sound)), WINDOWS_READ))
    if not windows:
        return ""
    name = model_name(settings, "")
    if settings.engine == "vosk":
        from sitegen.speech.vosk import language_of

        if named := language_of(name):
            return named

    from sitegen.speech.whisper.model import Choice, prepare

    # The author's own model may be the only one within reach.
    name = name if settings.model and settings.engine == "whisper" else LISTENER
    prepare(name, settings.device, runner.progress)
    heard = [window.audio for window in windows[:: -max(1, len(windows) // WINDOWS_HEARD)][:WINDOWS_HEARD]]
    [language] = runner.map(_listen, [_Task(Choice(name, settings.device, runner.jobs), heard)])
    return language


def _listen(task: _Task) -> str:
    from sitegen.speech.whisper.model import load, load_anew

    model = (load_anew if task.model.name == LISTENER else load)(task.model)
    if not model.multilingual:
        return "en"
    votes: Counter[str] = Counter()
    for audio in task.heard:
        chances = model.languages(model.encode(audio))
        votes.update({code: round(chance * len(audio)) for code, chance in chances.items()})
    return votes.most_common(1)[0][0]
