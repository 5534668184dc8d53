"""The one place that starts Tesseract."""

import os
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from sitegen.errors import ProgramError, UsageError
from sitegen.processes import ProcessError, output_of
from sitegen.programs import TESSERACT

if TYPE_CHECKING:
    from sitegen.media.frames import Picture

# One column of dark text, answered as a table of words.
_OPTIONS = "--psm 6 --dpi 200 -c tessedit_do_invert=0 -c tessedit_create_tsv=1"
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
    installed = TESSERACT.ask("--list-langs").split()
    if (name := _model_name(language)) not in installed:
        raise UsageError(
            f"Tesseract cannot read slides in the language '{language or 'en'}'. Install it with "
            f"`sudo apt install tesseract-ocr-{name.replace('_', '-')}` or `brew install tesseract-lang`; "
            f"on Windows, put {name}.traineddata in Tesseract's tessdata folder."
        )


def recognise(page: "Picture", language: str, about: Path) -> list[FoundWord]:
    """The words in a grey picture of one column of black text."""
    command = [TESSERACT.command, "stdin", "stdout", "-l", _model_names(language), *_OPTIONS.split()]
    # A file with no name, so that even a killed build leaves no slide behind.
    with tempfile.TemporaryFile() as picture:
        picture.write(f"P5 {page.shape[1]} {page.shape[0]} 255\n".encode() + page.tobytes())
        picture.seek(0)
        env = os.environ | {"OMP_THREAD_LIMIT": "1"}
        try:
            table = b"".join(output_of(command, stdin=picture, env=env)).decode()
        except ProcessError as error:
            _blame_installation(language, about)
            raise ProgramError(
                f"{about}: Tesseract failed while reading a slide ({error}). "
                "Build again; if it happens again, reinstall Tesseract."
            ) from None
    rows = (row.split("\t") for row in table.splitlines()[1:])
    return [
        FoundWord(text.strip(), int(x), int(x) + int(wide), int(y) + int(tall) // 2, float(confidence) / 100)
        for *_, x, y, wide, tall, confidence, text in (row for row in rows if len(row) == 12)
        if text.strip()
    ]


def _blame_installation(language: str, about: Path) -> None:
    """A language that was detected, not set, could not be checked before the build."""
    TESSERACT.require()
    try:
        check_language(language)
    except UsageError as error:
        raise ProgramError(f"{about}: {error}") from None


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
