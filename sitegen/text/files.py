"""Reading the author's text files, however they were saved."""

import unicodedata
from pathlib import Path

from sitegen.errors import LectureError

MAX_TEXT_BYTES = 20_000_000


def read_text(path: Path) -> str:
    from charset_normalizer import from_bytes

    if path.stat().st_size > MAX_TEXT_BYTES:
        raise LectureError(f"{path}: over the limit of 20 MB for a text file. Split it or remove it.")
    match = from_bytes(path.read_bytes()).best()
    if match is None:
        raise LectureError(f"{path}: not a text file. Save it as plain text (UTF-8).")
    return "\n".join(unicodedata.normalize("NFC", str(match)).lstrip("\ufeff").splitlines())
