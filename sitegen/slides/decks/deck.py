"""Reading a lecture's deck."""

from pathlib import Path

from sitegen.errors import LectureError
from sitegen.model import Runner
from sitegen.slides.decks.page import Deck

__all__ = ["Deck", "read_deck"]


def read_deck(path: Path, language: str, runner: Runner) -> Deck:
    match path.suffix.lower():
        case ".pdf":
            from sitegen.slides.decks.pdf import read_pdf

            pages = read_pdf(path, language, runner)
        case ".pptx" | ".pptm":
            from sitegen.slides.decks.powerpoint import read_powerpoint

            [pages] = runner.map(read_powerpoint, [path])
        case suffix:
            raise LectureError(
                f"{path}: {suffix} decks cannot be read. Export it as PDF, under the same name."
            )
    if not pages:
        raise LectureError(f"{path}: the deck has no visible pages. Export it again, or remove it.")
    return Deck(pages)
