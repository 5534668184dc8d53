"""Pretrained models: fetched from Hugging Face once, then used with no network."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from sitegen.errors import CancelledError, UsageError
from sitegen.watchdog import carry_on


def models_folder() -> Path:
    """Where converted models are kept, for all of a user's courses."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("SITEGEN_MODELS") or user_cache_path("sitegen") / "models")


def fetch(repository: str, filename: str, progress: Callable[[float], None] = lambda _: None) -> Path:
    import huggingface_hub
    from tqdm import tqdm

    if isinstance(kept := huggingface_hub.try_to_load_from_cache(repository, filename), str):
        return Path(kept)

    class Reporter(tqdm):  # type: ignore[type-arg]
        def display(self, *_: Any, **__: Any) -> None:
            carry_on()
            progress(self.n / self.total if self.total else 0.0)

        @staticmethod
        def status_printer(_: Any) -> Callable[[str], None]:
            return lambda _: None

    try:
        return Path(huggingface_hub.hf_hub_download(repository, filename, tqdm_class=Reporter))
    except CancelledError:
        raise
    except Exception as error:  # The client's errors come from its HTTP library, the hub and the disk.
        raise UsageError(
            f"cannot download {filename} of the model {repository} ({type(error).__name__}). "
            "Check the model's name and the network, then build again: it is needed only once."
        ) from error
