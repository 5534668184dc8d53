"""A PDF deck's pictures, text and outline."""

import re
import threading
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any

import cv2
import pypdfium2
import pypdfium2.raw as pdfium

from sitegen.errors import LectureError
from sitegen.media.frames import Picture
from sitegen.model import Runner
from sitegen.slides import pictures
from sitegen.slides.decks.page import Page, check_length
from sitegen.slides.finding import cells
from sitegen.slides.lines import BULLETS, Box, Line, font_size, line_of
from sitegen.slides.reading.headings import arrange
from sitegen.slides.reading.ink import measured_word
from sitegen.slides.reading.read import read_picture
from sitegen.text.lexicon import any_of, everywhere

PAGES_A_TASK = 8
MOST_CHARACTERS = 20_000

# PDFium is not thread-safe, even across documents.
_PDFIUM = threading.Lock()

_NOT_A_SECTION = re.compile(rf"\.\w{{3,4}}$|^{any_of(everywhere().default_bookmarks)}\b", re.I)


@dataclass(frozen=True, slots=True)
class _Batch:
    path: Path
    numbers: range
    language: str


def read_pdf(path: Path, language: str, runner: Runner) -> tuple[Page, ...]:
    [sections] = runner.map(_read_sections, [path])
    count = len(sections)
    batches = (
        _Batch(path, range(count)[first : first + PAGES_A_TASK], language)
        for first in range(0, count, PAGES_A_TASK)
    )
    images, texts = [], []
    for batch in runner.map(_read_pages, batches):
        for data, lines in batch:
            images.append(runner.save_picture(data, pictures.SUFFIX))
            texts.append(lines)
        runner.progress(len(images) / count)
    return tuple(map(Page, range(count), arrange(texts), images, sections))


@contextmanager
def _opened(path: Path) -> Iterator[Any]:
    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(path)) as document:
            yield document
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise LectureError(f"{path}: the PDF needs a password. Save a copy without one.") from error
        raise LectureError(f"{path}: the PDF is damaged. Export it again.") from error


def _read_sections(path: Path) -> list[str]:
    with _opened(path) as document:
        check_length(path, len(document))
        return _sections(document)


def _sections(document: Any) -> list[str]:
    """Each page's entry in the outline's top level, unless that lists files or single slides."""
    levels: dict[int, dict[int, str]] = {}
    for bookmark in document.get_toc(max_depth=3):
        destination, title = bookmark.get_dest(), " ".join(bookmark.get_title().split())
        if destination and (page := destination.get_index()) is not None and not _NOT_A_SECTION.search(title):
            levels.setdefault(bookmark.level, {}).setdefault(page, title)
    starts = next((found for _, found in sorted(levels.items()) if len(found) > 1), {})
    sections = [""]
    for page in range(len(document)):
        sections.append(starts.get(page, sections[-1]) if len(starts) <= 0.6 * len(document) else "")
    return sections[1:]


def _read_pages(batch: _Batch) -> list[tuple[bytes, tuple[Line, ...]]]:
    cv2.setNumThreads(1)
    with _opened(batch.path) as document:
        drawn = [_draw(document[number]) for number in batch.numbers]
    return [(pictures.encode(picture), _all_lines(words, picture, batch)) for picture, words in drawn]


def _all_lines(words: Sequence[tuple[str, Box]], picture: Picture, batch: _Batch) -> tuple[Line, ...]:
    """The page's own text, and by OCR the rest, if most of its text is scanned or drawn as outlines."""
    lines = tuple(_lines(words, picture))
    known = cells.nothing()
    for _, box in words:
        known[cells.covered_by(box)] = True
    small = cv2.resize(picture, (cells.WIDTH, cells.HEIGHT), interpolation=cv2.INTER_AREA)
    lettered = cells.lettered(cv2.cvtColor(small, cv2.COLOR_BGR2GRAY))
    if lines and (lettered & ~cells.grown(known)).sum() <= (lettered & known).sum():
        return lines
    return lines + read_picture(picture, batch.language, batch.path, known)


def _draw(page: Any) -> tuple[Picture, list[tuple[str, Box]]]:
    width, height = page.get_size()
    scale = min(pictures.LARGEST[0] / width, pictures.LARGEST[1] / height)
    # Annotations are the author's comments, which a slide show does not display.
    with closing(page.render(scale=scale, draw_annots=False)) as bitmap, closing(page.get_textpage()) as text:
        picture = bitmap.to_numpy()[:, :, :3].copy()
        words = list(_words(page, text))
    # Fonts with no Unicode map give control and private-use characters; such a page is read as a picture.
    characters = "".join(word for word, _ in words)
    legible = sum(unicodedata.category(character)[0] != "C" for character in characters)
    return picture, words if legible >= 0.7 * len(characters) else []


def _words(page: Any, text: Any) -> Iterator[tuple[str, Box]]:
    grid = 10_000
    to_bitmap = pypdfium2.PdfPosConv(page, (0, 0, grid, grid, 0)).to_bitmap
    codes = (
        pdfium.FPDFText_GetUnicode(text, index) for index in range(min(text.count_chars(), MOST_CHARACTERS))
    )
    characters = "".join(chr(code) if code <= 0x10FFFF else " " for code in codes)
    # PDFium marks a hyphen at the end of a line with U+0002, and puts no break after it.
    for match in re.finditer(r"[^\s\x02]+\x02?", characters):
        lefts, bottoms, rights, tops = zip(*map(text.get_charbox, range(*match.span())), strict=True)
        across, down = zip(
            to_bitmap(min(lefts), min(bottoms)), to_bitmap(max(rights), max(tops)), strict=True
        )
        word = match[0].replace("\x02", "-").encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
        yield word, (min(across) / grid, min(down) / grid, max(across) / grid, max(down) / grid)


def _lines(words: Sequence[tuple[str, Box]], picture: Picture) -> Iterator[Line]:
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    rows: list[list[tuple[str, Box]]] = []
    for word, box in words:
        if not _is_visible(box, picture) or not (word := _plain(word)):
            continue
        if not rows or not _follows(rows[-1], box):
            rows.append([])
        if len(word) > 1 and word[0] in BULLETS and not word[0].isascii() and not rows[-1]:
            rows[-1].append((word[0], box))
            word = word[1:]
        rows[-1].append((word, box))
    for row in rows:
        lettered = [(word, box) for word, box in row if any(map(str.isalnum, word))] or row
        top, bottom = min(box[1] for _, box in lettered), max(box[3] for _, box in lettered)
        size = median(font_size(word, box[3] - box[1]) for word, box in lettered for _ in word)
        placed = [measured_word(word, grey, (box[0], top, box[2], bottom)) for word, box in row]
        if size > 0 and (line := line_of(placed, top, bottom, size)):
            yield line


def _plain(word: str) -> str:
    """With ligatures and mathematical alphabets spelt out, and TeX's separate accents joined on."""
    word = re.sub(r"([¨´ˆ˜ˇ])(\w)", r"\2\1", word.replace("´ı", "í"))
    word = unicodedata.normalize("NFKC", word.replace("ˆ", "\u0302").replace("ˇ", "\u030c")).replace(" ", "")
    # Symbol fonts keep their bullets in the private-use area.
    word = re.sub(r"^[\ue000-\uf8ff]", "•", unicodedata.normalize("NFC", word))
    return "".join(
        character for character in word if unicodedata.category(character) not in ("Cc", "Co", "Cn")
    )


def _is_visible(box: Box, picture: Picture) -> bool:
    """Text off the page, covered up or in the background's colour was not shown, so it is not published."""
    height, width = picture.shape[:2]
    left, top, right, bottom = (max(0.0, edge) for edge in box)
    crop = picture[int(top * height) : int(bottom * height) + 1, int(left * width) : int(right * width) + 1]
    return bool(crop.size and min(right, bottom) > 0 and cv2.meanStdDev(crop)[1].max() > 3)


def _follows(row: Sequence[tuple[str, Box]], box: Box) -> bool:
    top, bottom = min(found[1] for _, found in row[-3:]), max(found[3] for _, found in row[-3:])
    tall, previous = max(bottom - top, box[3] - box[1]), row[-1][1]
    gap = max(box[0] - previous[2], previous[0] - box[2])
    return box[1] < bottom and box[3] > top and gap < 2 * tall
