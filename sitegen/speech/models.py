"""Which model the settings mean, what it costs, and keeping converted models whole on disk."""

import hashlib
import re
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from sitegen.config import SpeechSettings
from sitegen.errors import UsageError
from sitegen.hub import REVISIONS, models_folder
from sitegen.watchdog import TICK, carry_on

Progress = Callable[[float], None]

_SIZES = {"fast": "base", "balanced": "small", "best": "large-v3-turbo"}
# Whisper's own short names, where Hugging Face spells them differently.
_ALIASES = {"large": "large-v3", "large-v1": "large", "turbo": "large-v3-turbo"}
_MEGABYTE = 1 << 20
# Megabytes that all workers share, and that each one adds.
_MEMORY = {
    "tiny": (250, 120),
    "base": (250, 200),
    "small": (450, 420),
    "medium": (1000, 1000),
    "turbo": (1200, 300),
}
_MEMORY_OF_OTHERS = (2000, 1000)
_MEMORY_OF_VOSK = (400, 100)


def model_name(settings: SpeechSettings, language: str) -> str:
    """A folder, a Hugging Face repository or a Vosk model's name; empty for Vosk's default."""
    name = settings.model
    if name and Path(name).expanduser().is_dir():
        return str(Path(name).expanduser().absolute())
    if not re.fullmatch(r"(\w[\w.-]*/)?(\w[\w.-]*)?", name):
        raise UsageError(f"{name}: there is no such model folder. Correct speech.model in sitegen.toml.")
    if settings.engine == "vosk":
        return name
    if not name:
        english_only = language == "en" and settings.quality != "best"
        name = _SIZES[settings.quality] + (".en" if english_only else "")
    size = name.removeprefix("whisper-")
    return name if "/" in name else f"openai/whisper-{_ALIASES.get(size, size)}"


def identity(name: str) -> str:
    """What stands for a model in cache keys: its name and revision, or a digest sampled from its files."""
    if not Path(name).is_absolute():
        return f"{name}@{REVISIONS[name][:8]}" if name in REVISIONS else name
    digest = hashlib.sha256()
    for path in sorted(Path(name).rglob("*")):
        if path.is_file() and not any(part.startswith(".") for part in path.relative_to(name).parts):
            size = path.stat().st_size
            digest.update(str(size).encode())
            with path.open("rb") as file:
                for offset in range(0, size, max(size // 64, 4096)):
                    file.seek(offset)
                    digest.update(file.read(4096))
    return digest.hexdigest()[:16]


def most_workers(settings: SpeechSettings, memory: int) -> int:
    """How many windows can be recognised at once in `memory` bytes; at least one."""
    name = Path(model_name(settings, "")).name
    known = next((sizes for size, sizes in _MEMORY.items() if size in name), _MEMORY_OF_OTHERS)
    shared, each = _MEMORY_OF_VOSK if settings.engine == "vosk" else known
    return max(1, (memory // _MEGABYTE - shared) // each)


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
            f"{folder}: cannot save the speech model ({error.strerror or error}). "
            "Make room there, or set SITEGEN_MODELS to another folder."
        ) from error
    finally:
        lock.release()
    return folder
