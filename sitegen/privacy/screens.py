"""Whole screens that are private: a class list, an inbox, a sign-in page.

A table comes as a line for each row or, from a slide's text, for each cell that is not a bare number.
"""

from collections.abc import Sequence

import regex

from sitegen.privacy.finding import Kind
from sitegen.text.lexicon import everywhere
from sitegen.text.names import is_name, is_name_word
from sitegen.text.words import any_word, fold, zipf

_LEAST_ROWS = 3
_LEAST_BARE_NAMES = 4  # With nothing to say what they are.
_LONGEST_LABEL = 5  # Words: more is a sentence, not a button or a column's heading.

_WORDS = everywhere()
_MAIL = any_word(_WORDS.mail_windows)
_INBOX = any_word(_WORDS.inboxes)
_SIGN_IN = any_word(_WORDS.signing_in + _WORDS.passwords)
_CLOCK = r"\d\d?:\d\d(?::\d\d)?(?: ?(?i:[ap]m))?"
_DAY = r"\p{Lu}\p{Ll}\p{Ll} \d\d?|\d\d? \p{Lu}\p{Ll}\p{Ll}|\d\d?[./]\d\d?[./]\d+"
_STAMPED = regex.compile(rf"(?P<rest>.*?)\b(?:{_CLOCK}|{_DAY})\W?|\W?{_CLOCK}\W+(?P<rest>.*:.*)")
_MISREAD_I = regex.compile(r"\bl\p{Ll}+")
_AND = regex.compile(r" (?:and|&) ")
_MARKING = any_word(_WORDS.marking)
_CLASS = any_word(_WORDS.class_lists)
_PERSON_COLUMN = any_word(_WORDS.person_columns + _WORDS.identifying)
_MARK = r"(?:\d{1,3}(?:[.,]\d\d?)? ?(?:%|点|/ ?\d{1,3})?|[A-F][+−-]?|(?i:pass(?:ed)?|fail(?:ed)?|absent))"
_ID = r"(?:[A-Za-z]{0,2}\d{5,10}[A-Z]?|\S+@\S+)"
_GAP = r"[\s|,;:.()=–—-]+"
_ROW = regex.compile(
    rf"\W*(?:\d{{1,3}}{_GAP})?(?:(?P<id>{_ID})(?:{_GAP}|$))?(?P<name>\D{{2,60}}?)??(?:{_GAP}(?P<id>{_ID}))?"
    rf"(?:(?:{_GAP}|(?<=\s))(?P<mark>{_MARK}))*\W*"
)
# A full name and a mark, among other columns.
_WIDE_ROW = regex.compile(
    rf"\W*(?:\w*\d{_GAP})?(?P<name>\p{{Lu}}[\p{{L}}'’-]+,? \p{{Lu}}[\p{{L}}'’-]+)"
    rf"(?:{_GAP}\w+){{0,3}}?{_GAP}(?P<mark>{_MARK})(?!\w).{{0,40}}"
)


def kind_of_screen(text: str, language: str) -> Kind | None:
    lines = [_with_capital_i(line.strip(), language) for line in text.splitlines() if line.strip()]
    labels = [line for line in lines if len(line.split()) <= _LONGEST_LABEL]
    # A window's toolbar is one long line with no sentence in it.
    controls = [line for line in lines if line in labels or _is_toolbar(line)]
    fields = [line if line in controls else line.split()[0] for line in lines]
    has_folder = any(_INBOX.fullmatch(label.rstrip(" ()0123456789")) for label in labels)
    # Each message has a time, and often its sender on the same line.
    stamped = [found["rest"] for line in lines if (found := _STAMPED.fullmatch(line))]
    signed = [rest for rest in stamped if _opens_with_name(rest, language)]
    signs = 2 * _distinct(_INBOX, fields) + _distinct(_MAIL, fields) + min(len(stamped), 2) + bool(signed)
    if has_folder or signs >= 3:
        return Kind.INBOX
    if _distinct(_SIGN_IN, controls) >= 2 or any(map(_SIGN_IN.search, labels)):
        return Kind.SIGN_IN
    return _kind_of_list(lines, controls, language)


def _with_capital_i(line: str, language: str) -> str:
    """Sans-serif I and l are one shape, so a name is read as "llse"."""

    def mended(found: regex.Match[str]) -> str:
        other = f"I{found[0][1:]}"
        return other if zipf(other, language) > zipf(found[0], language) else found[0]

    return _MISREAD_I.sub(mended, line)


def _opens_with_name(text: str, language: str) -> bool:
    return is_name(" ".join(text.replace(":", " ").split()[:2]), language)


def _is_toolbar(line: str) -> bool:
    words = line.split()
    return sum(word[0].islower() for word in words) < len(words) / 3


def _distinct(pattern: regex.Pattern[str], lines: Sequence[str]) -> int:
    return len({fold(found[0]) for line in lines for found in pattern.finditer(line)})


def _kind_of_list(lines: Sequence[str], headings: Sequence[str], language: str) -> Kind | None:
    lines = [part for line in lines for part in _partners(line, language)]
    rows = [row for line in lines if len(line) < 120 and (row := _ROW.fullmatch(line))]
    people = [row for row in rows if row["id"] or _is_person(row["name"] or "", language)]
    full = [row for row in people if row["id"] or " " in row["name"]]
    marked = [row for row in people if row["mark"]]
    about_marks = any(map(_MARKING.search, lines))
    has_columns = any(map(_PERSON_COLUMN.fullmatch, headings)) and any(map(_MARKING.search, headings))

    if has_columns or (about_marks and max(len(full), len(marked)) >= _LEAST_ROWS):
        return Kind.MARKS
    wide = [row for line in lines if (row := _WIDE_ROW.fullmatch(line)) and _is_person(row["name"], language)]
    if max(len(wide), len([row for row in full if row["mark"]])) >= _LEAST_ROWS:
        return Kind.MARKS
    # A mark of one digit or letter is often not read.
    if len(marked) >= 2 and len(people) >= max(_LEAST_ROWS, 0.7 * len(lines)):
        return Kind.MARKS
    if len(full) >= _LEAST_ROWS and any(map(_CLASS.search, headings)):
        return Kind.NAMES
    # Topics are often named after one person, and a class's names seldom begin alike.
    first_words = {(row["name"] or row["id"]).split()[0] for row in people}
    if len(first_words) >= max(_LEAST_BARE_NAMES, 0.6 * len(lines)):
        return Kind.NAMES
    return None


def _partners(line: str, language: str) -> list[str]:
    """A row for each of those who share one: "Yara and Zeke B+"."""
    parts = _AND.split(line)
    return parts if all(is_name(part, language) for part in parts[:-1]) else [line]


def _is_person(cell: str, language: str) -> bool:
    is_acronym = cell.isupper() and " " not in cell
    if cell.islower() and ("," in cell or all(is_name_word(word, language) for word in cell.split())):
        cell = cell.title()
    return not is_acronym and not _MARKING.search(cell) and is_name(cell, language)
