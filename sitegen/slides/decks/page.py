"""A deck, as the stages pass it around."""

from dataclasses import dataclass
from pathlib import Path

from sitegen.errors import LectureError
from sitegen.slides.lines import Sheet

MOST_PAGES = 1000


@dataclass(frozen=True, slots=True)
class Page:
    number: int  # From zero, counting hidden slides.
    sheet: Sheet
    image: str  # A picture's name; empty for PowerPoint files, which only PowerPoint can draw.
    section: str
    concealed: tuple[str, ...] = ()  # A PowerPoint slide's lines that wait for a click, or may be covered.


@dataclass(frozen=True, slots=True)
class Deck:
    pages: tuple[Page, ...]


def check_length(path: Path, pages: int) -> None:
    if pages > MOST_PAGES:
        raise LectureError(
            f"{path}: {pages} pages is over the limit of {MOST_PAGES} for a deck. "
            "Save only this lecture's pages."
        )
