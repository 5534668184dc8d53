"""The numbers before slide headings, as OCR reads them: "3, Results", "I1. Methods", "S. Outlook"."""

import re
from collections.abc import Sequence
from itertools import product

from sitegen.text.lexicon import any_of, everywhere

Number = tuple[int, ...]  # (2, 1) for "2.1".

ROMAN = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII")
_DIGITS = r"(?:[\dIl|]\d|\d[Il|O]|\d|[l|])"
_STROKES = r"[IVX1l|]{1,4}"
_SPECKS = r"[‘’'\"`_~.\s-]*"
_NUMBER = re.compile(
    rf"^{_SPECKS}(?:(?i:{any_of(everywhere().sections)})\s+"
    rf"(?P<named>{_DIGITS}(?:[.,]\d{{1,2}})*|{_STROKES}|[ivx]{{1,4}})(?!\w)[.,:)]?"
    rf"|(?P<nested>{_DIGITS}(?:\.{_DIGITS})+)[.,]?(?=\s)"
    r"|(?P<tight>\d{1,2})[.)](?!\d)"
    rf"|(?P<spaced>{_DIGITS}|{_STROKES})\s?[.)](?=\s)"
    # A comma also follows "I" and the numbers of a count, so a word with a capital must come next.
    rf"|(?!I,)(?P<comma>{_DIGITS}(?:[.,]\d)?|{_STROKES})[,;:](?=\s?[A-ZÀ-Þ]\w)"
    r"|第(?P<japanese>\d{1,2})[章節部])[\s:–—-]*"
)
# This may as well be the heading's first word: "3 Laws of motion", "B. Subtilis".
_DOUBTFUL = re.compile(rf"^{_SPECKS}([\dIl|OSBZGT$§]{{1,2}}(?:[.,]\d)?|{_STROKES})[.,:;)]?\s+(?=[^\Wa-z\d])")
_AS_DIGITS = str.maketrans("Il|O,", "1110.")
_AS_ROMAN = str.maketrans("1l|ivx", "IIIIVX")
_MISREAD = {
    "S": "58", "$": "58", "§": "58", "B": "83", "Z": "27", "G": "6", "T": "71",
    "1": "17", "7": "71", "3": "38", "8": "836", "5": "56", "6": "658",
}  # fmt: skip


def section_number(heading: str) -> Number:
    """Empty when there is plainly no number, or it takes the other headings to tell."""
    match = _NUMBER.match(heading)
    text = match[match.lastgroup] if match and match.lastgroup else ""
    return (_arabic(text) if text.isdecimal() else ()) or _roman(text) or _arabic(text)


def without_number(heading: str) -> str:
    return _NUMBER.sub("", heading)


def read_in_order(headings: Sequence[str]) -> list[tuple[Number, str]]:
    """Each heading's number and its words. What looks like the number that is due next is taken for it."""
    plain = [section_number(heading) for heading in headings]
    read = []
    last: Number = ()
    for at, (heading, number) in enumerate(zip(headings, plain, strict=True)):
        words = without_number(heading)
        match = _NUMBER.match(heading) or _DOUBTFUL.match(heading)
        due = _following(last)
        if match and any(plain) and number not in (last or None, *due):
            due.discard(next(filter(None, plain[at + 1 :]), ()))  # Unless the next heading plainly bears it.
            fitting = [one for one in _lookalikes(match[match.lastindex or 0]) if one in due]
            if fitting:
                number, words = fitting[0], heading[match.end() :]
        read.append((number, words))
        last = number or last
    return read


def _following(number: Number) -> set[Number]:
    """(2, 1) is followed by (2, 2), (3,) or (3, 1), or by (2, 1, 1)."""
    raised = [(*number[:depth], part + 1) for depth, part in enumerate(number)]
    return {*raised, *((*one, 1) for one in (*raised, number))}


def _lookalikes(text: str) -> list[Number]:
    spellings = product(*(_MISREAD.get(sign, sign) for sign in text.translate(_AS_DIGITS)))
    return [_roman(text), *(_arabic("".join(signs)) for signs in spellings)]


def _arabic(text: str) -> Number:
    parts = text.translate(_AS_DIGITS).split(".")
    return tuple(map(int, parts)) if all(map(str.isdecimal, parts)) else ()


def _roman(text: str) -> Number:
    numeral = text.translate(_AS_ROMAN)
    return (ROMAN.index(numeral) + 1,) if numeral in ROMAN else ()
