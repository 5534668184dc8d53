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
    audio: Samples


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
    heard = windows[:: -max(1, len(windows) // WINDOWS_HEARD)][:WINDOWS_HEARD]
    tasks = [_Task(Choice(name, settings.device, runner.jobs), window.audio) for window in heard]
    votes: Counter[str] = Counter()
    for window, chances in zip(heard, runner.map(_listen, tasks), strict=True):
        votes.update({code: round(chance * len(window.audio)) for code, chance in chances.items()})
    return votes.most_common(1)[0][0]


def _listen(task: _Task) -> dict[str, float]:
    from sitegen.speech.whisper.model import load

    model = load(task.model)
    return model.languages(model.encode(task.audio)) if model.multilingual else {"en": 1.0}
