"""Getting a Whisper model, by name or folder, into the form that runs."""

import json
import shutil
from pathlib import Path

from sitegen.errors import UsageError
from sitegen.hub import fetch, kept_model
from sitegen.speech.models import Progress, identity

FORMAT = 1
ENCODER = "encoder.onnx"


def converted(name: str, for_gpu: bool = False, progress: Progress = lambda _: None) -> Path:
    """A CTranslate2 model's folder. Made for a CPU, it also holds the faster ENCODER."""
    if Path(name).is_absolute() and (Path(name) / "model.bin").is_file():
        return Path(name)

    def file(filename: str) -> Path:
        if not Path(name).is_absolute():
            return fetch(name, filename, progress if filename.startswith("model.") else lambda _: None)
        if not (Path(name) / filename).is_file():
            raise UsageError(f"{name}: {filename} is missing. Set speech.model to a whole Whisper model.")
        return Path(name) / filename

    def make(target: Path) -> None:
        from safetensors import SafetensorError

        from sitegen.speech.whisper.checkpoint import FILES, Checkpoint
        from sitegen.speech.whisper.convert import convert
        from sitegen.speech.whisper.encoder import write_encoder

        try:
            if "suppress_ids" in json.loads(file("config.json").read_bytes()):  # Converted by its publisher.
                try:
                    vocabulary = file("vocabulary.json")
                except UsageError:
                    vocabulary = file("vocabulary.txt")
                for path in (vocabulary, *map(file, ("config.json", "tokenizer.json", "model.bin"))):
                    shutil.copyfile(path, target / path.name)
                return
            checkpoint = Checkpoint({filename: file(filename) for filename in FILES})
            convert(checkpoint, target, with_encoder=for_gpu)
            if not for_gpu:
                write_encoder(checkpoint, target / ENCODER)
        except (KeyError, TypeError, ValueError, SafetensorError) as error:
            raise unusable(name, error) from error

    return kept_model(f"{identity(name)}-{'gpu' if for_gpu else 'cpu'}-{FORMAT}", make)


def unusable(name: str, error: Exception) -> UsageError:
    cause = " ".join(str(error).split())[:120]
    return UsageError(f"{name}: not a usable Whisper model ({cause}). Download it again or choose another.")
