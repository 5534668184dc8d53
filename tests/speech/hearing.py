"""Running the speech stages in tests, with the smallest real model."""

import subprocess
from pathlib import Path

from sitegen.config import SpeechSettings
from sitegen.model import Word
from sitegen.speech.recognise import recognise
from sitegen.speech.sound import choose_sound
from tests.recordings import recording

LECTURE = Path(__file__).parents[2] / "examples/course/01 Heaps and priority queues.mp4"
TINY = SpeechSettings(model="tiny.en")


def hear(path, runner, language="en", slides=(), settings=TINY):
    voice = recording(path)
    return recognise(voice, choose_sound(voice, runner), language, slides, settings, runner)


def say(path, text, voice):
    subprocess.run(["espeak-ng", "-v", voice, "-s", "140", "-w", path, text], check=True)
    return path


def spaced(text, confidence=0.5, step=0.4):
    return [Word(n * step, (n + 1) * step, f" {word}", confidence) for n, word in enumerate(text.split())]
