"""A loaded Whisper model, shared by a process's workers: encoding, decoding and aligning."""

import shutil
import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

import ctranslate2
import numpy as np
import onnxruntime
import tokenizers
from faster_whisper.feature_extractor import FeatureExtractor
from faster_whisper.tokenizer import Tokenizer

from sitegen.errors import LectureError, UsageError
from sitegen.media.audio import RATE, Samples
from sitegen.model import Runner
from sitegen.speech.models import Model, Progress
from sitegen.speech.whisper.checkpoint import Floats
from sitegen.speech.whisper.store import ENCODER, converted, unusable
from sitegen.watchdog import carry_on

WINDOW_SECONDS = 30
MOST_TOKENS = 448  # Of a prompt and its transcript together.

_loading = threading.Lock()


@dataclass(frozen=True, slots=True)
class Choice:
    """What a worker needs in order to load the model."""

    model: Model
    device: str
    workers: int = field(compare=False)


@dataclass(frozen=True, slots=True)
class Encoded:
    frames: Floats  # One batch entry: (1, frames, width).
    step: float  # Seconds a frame.
    seconds: float  # Of sound, without the padding.


@dataclass(frozen=True, slots=True)
class Decoded:
    tokens: list[int]
    no_speech: float


class Whisper:
    gpu_fault = ""  # Why a GPU that is present was passed over.

    def __init__(self, folder: Path, device: str, workers: int) -> None:
        self._model = ctranslate2.models.Whisper(
            str(folder),
            device,
            compute_type="int8" if device == "cpu" else "auto",
            inter_threads=workers if device == "cpu" else min(workers, 2),
            intra_threads=1,
        )
        self._vocabulary = tokenizers.Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._features = FeatureExtractor(feature_size=self._model.n_mels)
        self._encoder = None
        if (folder / ENCODER).exists():
            options = onnxruntime.SessionOptions()
            options.intra_op_num_threads = 1
            options.enable_mem_pattern = False  # It would keep a plan's memory for each length of audio.
            options.enable_cpu_mem_arena = False  # It would keep every worker's peak for good.
            options.log_severity_level = 4
            self._encoder = onnxruntime.InferenceSession(folder / ENCODER, options, ["CPUExecutionProvider"])

    @property
    def multilingual(self) -> bool:
        return bool(self._model.is_multilingual)

    def tokenizer(self, language: str) -> Any:
        code = {"jv": "jw"}.get(language, language)
        if code != "en" and not (self.multilingual and self._vocabulary.token_to_id(f"<|{code}|>")):
            raise LectureError(
                f"the speech model does not know the language {language!r}. "
                "Correct the language, choose another speech.model, or put captions beside the recording."
            )
        return Tokenizer(self._vocabulary, self.multilingual, "transcribe", code)

    def encode(self, audio: Samples, seconds: int = WINDOW_SECONDS) -> Encoded:
        """Encode audio padded to `seconds`. Less than a window is enough to score words, not to find them."""
        carry_on()
        seconds = min(seconds, WINDOW_SECONDS) if self._encoder else WINDOW_SECONDS
        audio = audio[: seconds * RATE]
        features = self._features(np.pad(audio, (0, seconds * RATE - len(audio))), padding=0)
        features = np.ascontiguousarray(features[None], np.float32)
        if self._encoder:
            frames = self._encoder.run(None, {"features": features})[0]
        else:
            frames = np.array(
                self._model.encode(_view(features), to_cpu=True).to(ctranslate2.DataType.float32)
            )
        return Encoded(frames, seconds / frames.shape[1], len(audio) / RATE)

    def decode(self, batch: Sequence[Encoded], starts: Sequence[list[int]], beams: int = 1) -> list[Decoded]:
        """Transcripts after start sequences of one length."""
        results = self._model.generate(
            _view(np.concatenate([encoded.frames for encoded in batch])),
            starts,
            beam_size=beams,
            max_length=MOST_TOKENS,
            return_no_speech_prob=True,
        )
        return [Decoded(result.sequences_ids[0], result.no_speech_prob) for result in results]

    def align(self, encoded: Encoded, start: list[int], tokens: list[int]) -> tuple[list[float], list[float]]:
        """When each token starts, then when the last one ends; and each token's probability."""
        carry_on()
        frames = min(max(4, int(encoded.seconds / encoded.step)), encoded.frames.shape[1])
        # CTranslate2 counts spectrogram frames, two for each of the encoder's.
        [result] = self._model.align(
            _view(encoded.frames), start, [tokens], 2 * frames, median_filter_width=3
        )
        token, frame = np.array(result.alignments).T
        first = np.searchsorted(token, np.arange(len(tokens) + 1)).clip(max=len(frame) - 1)
        return (frame[first] * encoded.step).tolist(), result.text_token_probs

    def languages(self, encoded: Encoded) -> dict[str, float]:
        [found] = self._model.detect_language(_view(encoded.frames))
        codes = {"jw": "jv", "yue": "zh", "haw": "en"}
        chances: dict[str, float] = {}
        for token, probability in found:
            code = codes.get(token[2:-2], token[2:-2])
            chances[code] = chances.get(code, 0.0) + probability
        return chances


def _view(array: Floats) -> Any:
    return ctranslate2.StorageView.from_array(array)


def prepare(choice: Choice, progress: Progress) -> None:
    """Fetch and convert a model ahead of `load`, where the progress can be shown."""
    converted(choice.model.name, _has_gpu(choice.device), progress)


def warn_of_unused_gpu(choice: Choice, runner: Runner) -> None:
    if choice.device == "auto" and _has_gpu(choice.device):
        [fault] = runner.map(_gpu_fault, [choice])
        if fault:
            runner.warn(
                f"speech was recognised on the processor, because the GPU does not work ({fault}). "
                'Install cuBLAS for CUDA 12, or set speech.device = "cpu".'
            )


def _gpu_fault(choice: Choice) -> str:
    return load(choice).gpu_fault


def load(choice: Choice) -> Whisper:
    with _loading:
        return _kept(choice)


def _has_gpu(device: str) -> bool:
    found = device != "cpu" and ctranslate2.get_cuda_device_count() > 0
    if device == "cuda" and not found:
        raise UsageError('no CUDA GPU was found. Check its driver, or set speech.device = "auto".')
    return found


def load_anew(choice: Choice) -> Whisper:
    """A model that leaves memory once its caller is done with it."""
    fault = ""
    if _has_gpu(choice.device):
        try:
            model = _open(choice, "cuda")
            # Missing CUDA libraries show only at the first use.
            model.encode(np.zeros(RATE, np.float32))
            return model
        except (RuntimeError, ValueError) as error:
            if choice.device == "cuda":
                raise UsageError(
                    f'the GPU does not work ({error}). Install CUDA 12, or set speech.device = "auto".'
                ) from error
            fault = " ".join(str(error).split())
    model = _open(choice, "cpu")
    model.gpu_fault = fault
    return model


_kept = lru_cache(maxsize=2)(load_anew)  # English has a model of its own.


def _open(choice: Choice, device: str, repair: bool = True) -> Whisper:
    folder = converted(choice.model.name, for_gpu=device == "cuda")
    try:
        return Whisper(folder, device, choice.workers)
    except Exception as error:  # The three libraries that read the folder share no narrower class.
        if device == "cuda":
            raise RuntimeError(error) from error
        if not repair or folder == Path(choice.model.name):
            raise unusable(choice.model.name, error) from error
        shutil.rmtree(folder, ignore_errors=True)
        return _open(choice, device, repair=False)
