"""Reading the author's text files, however they were saved."""

import unicodedata
from pathlib import Path

from sitegen.errors import LectureError

MAX_TEXT_BYTES = 20_000_000
# What editors save in. Rarer code pages would only be mistaken for these in a short file.
_ENCODINGS = [
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "mac-roman"),
    *(f"cp{page}" for page in (874, 932, 949, 1250, 1251, 1252, 1253, 1254, 1255, 1256)),
    *("gb18030", "big5hkscs", "euc_jis_2004", "koi8-r"),
]


def name_key(name: str) -> str:
    """The same for names that differ in letter case, Unicode form or stray spaces."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def read_text(path: Path) -> str:
    import chardet

    if path.stat().st_size > MAX_TEXT_BYTES:
        raise LectureError(f"{path}: over the limit of 20 MB for a text file. Split it or remove it.")
    data = path.read_bytes()
    found = chardet.detect(data, max_bytes=MAX_TEXT_BYTES, include_encodings=_ENCODINGS, compat_names=False)
    try:
        text = data.decode(found["encoding"] or "undefined")
    except UnicodeError:
        raise LectureError(f"{path}: not plain text. Save it as plain text (UTF-8).") from None
    return "\n".join(unicodedata.normalize("NFC", text).lstrip("\ufeff").splitlines())
