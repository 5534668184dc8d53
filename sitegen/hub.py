"""Pretrained models: fetched from Hugging Face once, then used with no network."""

import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from sitegen.errors import CancelledError, UsageError
from sitegen.watchdog import TICK, carry_on

# Shipped weights and measured figures depend on these exact files. Any other model is taken as first found.
REVISIONS = {
    "Xenova/all-MiniLM-L6-v2": "751bff37182d3f1213fa05d7196b954e230abad9",
    "google/flan-t5-base": "7bcac572ce56db69c1ea7c8af255c5d7c9672fc2",
    "openai/whisper-tiny": "169d4a4341b33bc18d8881c4b69c2e104e1cc0af",
    "openai/whisper-tiny.en": "87c7102498dcde7456f24cfd30239ca606ed9063",
    "openai/whisper-base": "e37978b90ca9030d5170a5c07aadb050351a65bb",
    "openai/whisper-base.en": "911407f4214e0e1d82085af863093ec0b66f9cd6",
    "openai/whisper-small": "973afd24965f72e36ca33b3055d56a652f456b4d",
    "openai/whisper-small.en": "e8727524f962ee844a7319d92be39ac1bd25655a",
    "openai/whisper-medium": "abdf7c39ab9d0397620ccaea8974cc764cd0953e",
    "openai/whisper-medium.en": "2e98eb6279edf5095af0c8dedb36bdec0acd172b",
    "openai/whisper-large-v2": "ae4642769ce2ad8fc292556ccea8e901f1530655",
    "openai/whisper-large-v3": "06f233fe06e710322aca913c1bc4249a0d71fce1",
    "openai/whisper-large-v3-turbo": "41f01f3fe87f28c78e2fbf8b568835947dd65ed9",
    "rhasspy/piper-voices": "787e2bde51f316fdd6727dbe37b765f37c766413",
}


def models_folder() -> Path:
    """Where converted models are kept, for all of a user's courses."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("SITEGEN_MODELS") or user_cache_path("sitegen") / "models")


def fetch(repository: str, filename: str, progress: Callable[[float], None] = lambda _: None) -> Path:
    import huggingface_hub
    from tqdm import tqdm

    revision = REVISIONS.get(repository)
    kept = huggingface_hub.try_to_load_from_cache(repository, filename, revision=revision)
    if isinstance(kept, str):
        return Path(kept)

    class Reporter(tqdm):  # type: ignore[type-arg]
        """Never draws: tqdm draws under a lock of the whole process, which an error would leave held."""

        def __init__(self, **options: Any) -> None:
            super().__init__(total=options.get("total"), initial=options.get("initial", 0), disable=True)

        def update(self, n: float | None = 1) -> None:
            self.n += n or 0
            carry_on()
            progress(self.n / self.total if self.total else 0.0)

    try:
        return Path(
            huggingface_hub.hf_hub_download(repository, filename, revision=revision, tqdm_class=Reporter)
        )
    except CancelledError:
        raise
    except Exception as error:  # The client's errors come from its HTTP library, the hub and the disk.
        raise UsageError(
            f"cannot download {filename} of the model {repository} ({type(error).__name__}). "
            "Check the model's name and the network, then build again: it is needed only once."
        ) from error


def kept_model(label: str, make: Callable[[Path], None]) -> Path:
    """The models folder's entry for `label`, which `make` fills once, whole or not at all."""
    from filelock import FileLock, Timeout

    folder = models_folder() / label.replace("/", "--")
    if folder.is_dir():
        return folder
    unfinished = folder.with_name(f"{folder.name}.part")
    lock = FileLock(f"{folder}.lock")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        while not lock.is_locked:  # Another build's download may take long.
            carry_on()
            with suppress(Timeout):
                lock.acquire(timeout=TICK)
        if not folder.is_dir():
            shutil.rmtree(unfinished, ignore_errors=True)
            unfinished.mkdir()
            try:
                make(unfinished)
                unfinished.rename(folder)
            finally:
                shutil.rmtree(unfinished, ignore_errors=True)
    except OSError as error:
        raise UsageError(
            f"{folder}: cannot save the model ({error.strerror or error}). "
            "Make room there, or set SITEGEN_MODELS to another folder."
        ) from error
    finally:
        lock.release()
    return folder
