"""The one place that starts Tesseract."""

import os
from dataclasses import dataclass
from pathlib import Path
from subprocess import CalledProcessError
from typing import TYPE_CHECKING, Any

from sitegen.errors import CancelledError, LectureError, UsageError
from sitegen.media.ffmpeg import stopping

if TYPE_CHECKING:
    from sitegen.media.frames import Picture

TIMEOUT_SECONDS = float(os.environ.get("SITEGEN_STALL_SECONDS", "120"))

# Where Tesseract's name is not the language's ISO 639-2 code.
_MODEL_NAMES = {"zh": "chi_sim", "nb": "nor", "nn": "nor", "tl": "fil", "ku": "kmr"}


@dataclass(frozen=True, slots=True)
class FoundWord:
    text: str
    left: int
    right: int
    middle: int  # Halfway down.
    confidence: float


def check_language(language: str) -> None:
    """Raise UsageError, with the cure, unless Tesseract can read a language."""
    tesseract = _tesseract()
    try:
        installed = tesseract.get_languages()
    except (tesseract.TesseractNotFoundError, CalledProcessError) as error:
        raise UsageError(
            "Tesseract, which reads the slides, is missing or does not start. Install it with "
            "`sudo apt install tesseract-ocr`, `brew install tesseract` or "
            "`winget install UB-Mannheim.TesseractOCR`."
        ) from error
    if (name := _model_name(language)) not in installed:
        raise UsageError(
            f"Tesseract cannot read slides in the language '{language or 'en'}'. Install it with "
            f"`sudo apt install tesseract-ocr-{name.replace('_', '-')}` or `brew install tesseract-lang`; "
            f"on Windows, put {name}.traineddata in Tesseract's tessdata folder."
        )


def recognise(page: "Picture", language: str, about: Path) -> list[FoundWord]:
    """The words in a grey picture of one column of black text."""
    from PIL import Image

    tesseract = _tesseract()
    image = Image.fromarray(page)
    image.format = "PPM"  # Saves compressing the temporary file.
    try:
        table = tesseract.image_to_data(
            image,
            lang=_model_names(language),
            config="--psm 6 --dpi 200 -c tessedit_do_invert=0",
            timeout=TIMEOUT_SECONDS,
        )
    except RuntimeError as error:
        if stopping.is_set():
            raise CancelledError from error
        crashed = isinstance(error, tesseract.TesseractError)
        raise LectureError(
            f"{about}: Tesseract {'crashed' if crashed else 'stopped responding'} while reading a slide. "
            "Build again; if it happens again, reinstall Tesseract."
        ) from error
    rows = (row.split("\t") for row in table.splitlines()[1:])
    return [
        FoundWord(text.strip(), int(x), int(x) + int(wide), int(y) + int(tall) // 2, float(confidence) / 100)
        for *_, x, y, wide, tall, confidence, text in (row for row in rows if len(row) == 12)
        if text.strip()
    ]


def _model_name(language: str) -> str:
    if language in ("", "en"):
        return "eng"
    from langcodes import Language

    return _MODEL_NAMES.get(language) or Language.get(language).to_alpha3()


def _model_names(language: str) -> str:
    """Slides in other scripts hold Latin-script terms too, which those scripts' models cannot read."""
    name = _model_name(language)
    if name == "eng":
        return name
    from langcodes import Language

    return name if Language.get(language).maximize().script == "Latn" else f"{name}+eng"


def _tesseract() -> Any:
    import pytesseract

    # One core for Tesseract, without limiting OpenMP in this process.
    pytesseract.pytesseract.environ = {**os.environ, "OMP_THREAD_LIMIT": "1"}
    return pytesseract
