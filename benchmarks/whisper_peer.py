"""faster-whisper at its fastest, on the same weights: int8, batched, greedy, with word times."""

from pathlib import Path

import ffmpeg
import numpy as np
from faster_whisper import BatchedInferencePipeline, WhisperModel

from sitegen.speech.whisper.store import converted

MODEL = "openai/whisper-small.en"


def peer_model(name: str = MODEL) -> Path:
    """The whole model in CTranslate2's format. Call it before timing: the first call converts."""
    return converted(name, for_gpu=True)


def transcribe(path: Path, threads: int = 2, name: str = MODEL, hotwords: str | None = None) -> str:
    model = WhisperModel(str(peer_model(name)), "cpu", compute_type="int8", cpu_threads=threads)
    # faster-whisper 1.2.1 cannot open a file with PyAV 19.
    sound, _ = ffmpeg.input(str(path)).output("-", f="f32le", ac=1, ar=16000, vn=None).run(quiet=True)
    segments, _ = BatchedInferencePipeline(model).transcribe(
        np.frombuffer(sound, np.float32),
        language="en",
        beam_size=1,
        batch_size=8,
        word_timestamps=True,
        hotwords=hotwords,
    )
    return "".join(segment.text for segment in segments)
