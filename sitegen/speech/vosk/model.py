"""Fetching and running a Vosk model. Each utterance comes with its alternatives."""

import json
import re
import shutil
import threading
from dataclasses import dataclass
from functools import lru_cache
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.request import urlopen
from zipfile import BadZipFile, ZipFile

import numpy as np
import vosk

from sitegen.errors import UsageError
from sitegen.hub import kept_model
from sitegen.media.audio import RATE
from sitegen.model import Word, costly
from sitegen.speech.models import Model, Progress
from sitegen.speech.recognition import Hypothesis, Passage
from sitegen.speech.rule import rescore
from sitegen.speech.spelling import UNSPACED
from sitegen.speech.windows import Window

ALTERNATIVES = 20
_CATALOGUE_CODES = {"en": "en-us", "zh": "cn", "vi": "vn", "kk": "kz", "uk": "ua"}
_loading = threading.Lock()


@dataclass(frozen=True, slots=True)
class Task:
    model: Model
    language: str
    window: Window


@costly(revision=1)
def transcribe(task: Task) -> list[Passage]:
    with _loading:
        model = _load(model_folder(task.model.name, task.language))
    recogniser = vosk.KaldiRecognizer(model, RATE)
    recogniser.SetWords(True)
    recogniser.SetMaxAlternatives(ALTERNATIVES)
    sound = (np.clip(task.window.audio, -1, 1) * 32767).astype(np.int16).tobytes()
    results = [
        recogniser.Result()
        for start in range(0, len(sound), RATE // 4)
        if recogniser.AcceptWaveform(sound[start : start + RATE // 4])
    ]
    return [_hypotheses(json.loads(result), task) for result in [*results, recogniser.FinalResult()]]


def _hypotheses(result: dict[str, Any], task: Task) -> Passage:
    alternatives = result.get("alternatives") or [{"confidence": 0.0}]
    # What Vosk calls an alternative's confidence is its log likelihood.
    scores = [alternative["confidence"] for alternative in alternatives]
    chances = rescore(scores, [0.0] * len(scores), 1.0)
    heard = [[w for w in each.get("result", []) if w["word"][0] not in "[<"] for each in alternatives]

    def word(entry: dict[str, Any]) -> Word:
        middle = (entry["start"] + entry["end"]) / 2
        confidence = sum(
            chance
            for chance, rivals in zip(chances, heard, strict=True)
            if any(w["word"] == entry["word"] and w["start"] <= middle <= w["end"] for w in rivals)
        )
        text = ("" if task.language in UNSPACED else " ") + entry["word"]
        return task.window.place(Word(entry["start"], entry["end"], text, round(confidence, 3)))

    return tuple(
        Hypothesis(tuple(map(word, words)), score) for words, score in zip(heard, scores, strict=True)
    )


@lru_cache(maxsize=1)
def _load(folder: Path) -> Any:
    vosk.SetLogLevel(-2)
    try:
        return vosk.Model(str(folder))
    except Exception as error:  # Vosk raises no narrower class.
        raise UsageError(
            f"{folder}: not a Vosk model. Set speech.model to the folder that holds its am and conf folders."
        ) from error


def model_folder(name: str, language: str, progress: Progress = lambda _: None) -> Path:
    """A model by folder or name; with no name, the language's small one."""
    if Path(name).is_absolute():
        return Path(name)
    for place in filter(None, vosk.MODEL_DIRS):
        if name and (Path(place) / name).is_dir():
            return Path(place) / name

    # Vosk's own download prints, exits on errors and leaves half a model when interrupted.
    def download(target: Path) -> None:
        archive = target / "model.zip"
        try:
            address = f"{vosk.MODEL_PRE_URL}{name or _small_model(language)}.zip"
            with urlopen(address, timeout=60) as response, archive.open("wb") as file:
                size = int(response.headers.get("Content-Length", 0))
                while block := response.read(1 << 20):
                    file.write(block)
                    progress(file.tell() / size if size else 0.0)
            with ZipFile(archive) as packed:
                packed.extractall(target / "unpacked")
        except (OSError, HTTPException, BadZipFile, ValueError) as error:
            raise UsageError(
                f"cannot download the Vosk model {name or f'for {language!r}'} ({type(error).__name__}). "
                "Check the model's name and the network, or set speech.model to an unpacked model's folder."
            ) from error
        archive.unlink()
        shutil.move(next((target / "unpacked").iterdir()), target / "model")
        shutil.rmtree(target / "unpacked")

    return kept_model(name or f"vosk-{language}", download) / "model"


def language_of(name: str) -> str:
    """The language in a model's name; empty when it has none."""
    named = re.match(r"vosk-model-(?:small-)?([a-z]{2})(-|$)", Path(name).name)
    codes = {code: language for language, code in _CATALOGUE_CODES.items()}
    return codes.get(named[1], named[1]) if named else ""


def _small_model(language: str) -> str:
    with urlopen(vosk.MODEL_LIST_URL, timeout=60) as response:
        catalogue = json.load(response)
    wanted = (_CATALOGUE_CODES.get(language, language), "small", "false")
    for model in catalogue:
        if (model["lang"], model["type"], model["obsolete"]) == wanted:
            return str(model["name"])
    raise UsageError(f"Vosk has no small model for the language {language!r}. Name one in speech.model.")
