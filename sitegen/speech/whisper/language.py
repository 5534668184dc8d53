"""Telling a recording's language from its speech."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from sitegen.media.audio import Samples
from sitegen.model import Runner
from sitegen.speech.whisper.model import Choice, load, load_anew, prepare
from sitegen.speech.windows import Window

WINDOWS_HEARD = 3


@dataclass(frozen=True, slots=True)
class _Task:
    model: Choice
    keep_loaded: bool
    heard: list[Samples]


def spoken_language(windows: Sequence[Window], model: Choice, keep_loaded: bool, runner: Runner) -> str:
    prepare(model, runner.progress)
    heard = [window.audio for window in windows[:: -max(1, len(windows) // WINDOWS_HEARD)][:WINDOWS_HEARD]]
    [language] = runner.map(_listen, [_Task(model, keep_loaded, heard)])
    return language


def _listen(task: _Task) -> str:
    model = (load if task.keep_loaded else load_anew)(task.model)
    if not model.multilingual:
        return "en"
    votes: Counter[str] = Counter()
    for audio in task.heard:
        chances = model.languages(model.encode(audio))
        votes.update({code: round(chance * len(audio)) for code, chance in chances.items()})
    return votes.most_common(1)[0][0]
