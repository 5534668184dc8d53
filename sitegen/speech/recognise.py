"""The first pass: a recording's speech, window by window, prompted by its own slides."""

from collections.abc import Iterator, Sequence
from itertools import islice

from sitegen.config import SpeechSettings
from sitegen.media.audio import samples
from sitegen.model import Recording, Runner, Slide, Sound
from sitegen.speech.models import identity, model_name
from sitegen.speech.prompts import prompt, prompt_phrases
from sitegen.speech.recognition import Hypothesis, Recognition
from sitegen.speech.windows import LONGEST, speech_windows

__all__ = ["Recognition", "recognise"]

REVISION = 1
BATCH = 4  # Windows decoded and saved together: two minutes of speech at most.
# For windows with no prompt. After one, a second beam costs twice as much, and two workers reach 2 GB.
BEAMS = 2
# Whisper spells these scripts out nearly byte by byte, and a full window would pass its limit of 224 tokens.
MANY_TOKENS = frozenset("am as bn bo gu hi hy ka km kn lo ml mr my ne pa sa si ta te th".split())  # noqa: SIM905


def recognise(
    recording: Recording,
    sound: Sound,
    language: str,
    slides: Sequence[Slide],
    settings: SpeechSettings,
    runner: Runner,
) -> Recognition:
    name = model_name(settings, language)
    source = (REVISION, recording.digest, sound, identity(name), language)
    windows = speech_windows(samples(recording, sound), LONGEST // 2 if language in MANY_TOKENS else LONGEST)

    def with_vosk() -> Iterator[tuple[Hypothesis, ...]]:
        from sitegen.speech import vosk

        tasks = (vosk.Task(name, language, window) for window in windows)
        vosk.model_folder(name, language, runner.progress)
        for passages in runner.map(vosk.transcribe, tasks, key=lambda task: (source, task.window.timeline)):
            yield from passages

    def with_whisper() -> Iterator[tuple[Hypothesis, ...]]:
        from sitegen.speech.whisper.model import Choice, prepare, warn_of_unused_gpu
        from sitegen.speech.whisper.transcribe import Batch, transcribe

        def batches() -> Iterator[Batch]:
            while group := tuple(islice(windows, BATCH)):
                prepare(name, settings.device, runner.progress)
                prompts = tuple(prompt(phrases, window.span, language) for window in group)
                beams = 1 if all(prompts) or settings.quality == "fast" else BEAMS
                yield Batch(model, language, group, prompts, beams)

        def key(batch: Batch) -> object:
            return source, batch.beams, batch.prompts, [window.timeline for window in batch.windows]

        model = Choice(name, settings.device, runner.jobs)
        phrases = prompt_phrases(slides, language)
        for heard in runner.map(transcribe, batches(), key):
            yield from ((hypothesis,) for hypothesis in heard)
        warn_of_unused_gpu(model, runner)

    passages = []
    for passage in with_vosk() if settings.engine == "vosk" else with_whisper():
        if passage[0].words:
            passages.append(passage)
            runner.progress(min(passage[0].words[-1].end / max(recording.probe.duration, 1.0), 1.0))
    return Recognition(language, tuple(passages))
