"""E-mail addresses, phone numbers, student numbers and passwords in a text, written or spelt out."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import regex

from sitegen.privacy.finding import Kind
from sitegen.text.lexicon import any_of, everywhere, lexicon
from sitegen.text.names import is_name_word
from sitegen.text.words import any_word, fold, is_stop_word, spelt_numbers

_NEARBY = 70  # Letters: how far before a number or an address the words that announce it may be.

_WORDS = everywhere()
_PART = r"[a-z0-9][a-z0-9_+'-]*"
_DOT = rf"(?:\.|,? [\[(]?{any_of(_WORDS.spoken_dots)}[\])]? |[\[(]dot[\])])"
_JOINT = rf"(?:{_DOT}| {any_of(_WORDS.spoken_joints)} )"
# Any two letters may be a country. Longer endings are listed, or `x @ self.weight` would be an address.
_ENDING = r"(?:com|edu|org|net|gov|mil|int|info|biz|dev|app|name|email|example|test|invalid|[a-z]{2})"
_EMAIL = regex.compile(
    rf"(?<![a-z0-9_.+-])(?P<user>(?:\w[, -]{{1,2}}){{2,20}}\w"
    rf"|{_PART}(?:{_JOINT}{_PART}){{0,3}}|\{{[^{{}}@]{{1,120}}\}})"
    rf"(?:(?P<sign> ?[@＠] ?| ?[\[({{]at[\])}}] ?)|,? (?:at|(?P<sign>{any_of(_WORDS.spoken_ats)})) )"
    rf"(?P<host>(?:[a-z0-9-]+(?:{_DOT}| (?=[a-z0-9-]+ dot ))){{1,4}}{_ENDING})(?![a-z0-9(_]|\.?/)",
    regex.I,
)
_MAIL_HOST = regex.compile(r"g ?mail|hotmail|outlook|yahoo|icloud|proton|gmx|\bstudents?\b", regex.I)
_MAILING = any_word(_WORDS.mailing)
_PHONING = any_word(_WORDS.phoning)
_IDENTIFYING = any_word(_WORDS.identifying)
_PHONE_SHAPE = regex.compile(
    r"""(\+\ ?|00(?=\d+\ ))[1-9]\d{0,2}[\ .-]?\(?\d[\d\ ().-]{6,}  # International.
      | (1[\ -])?(\([2-9]\d\d\)\ ?\d{3}[\ .-] | [2-9]\d\d-\d{3}- | [2-9]\d\d\.\d{3}\.) \d{4}  # North America.
      | \(?0[1-9]\d{0,3}\)?[\ /-]{1,3}(\d{3,4}[\ -]?\d{3,4}|\d{3}[\ -]\d{3}[\ -]\d{2,3})  # Trunk prefix.
      | 0[1-9]([\ .]\d\d){4}  # France.
    """,
    regex.X,
)
_STUDENT_SHAPE = regex.compile(r"[a-zA-Z]{1,2}\d{7,9}[A-Z]?|\d{3}-\d\d-\d{4}")
# Letters with three digits, or capitals with one: "21cs104", "QXJK7".
_CODE = regex.compile(
    r"\b(?=(?:[A-Za-z/-]*\d){3}|[A-Z]*\d[A-Z\d]*\b)(?=[\d/-]*[A-Za-z])[A-Za-z\d][A-Za-z\d/-]{4,18}\b"
)
_QUANTITY = regex.compile(r"\d{1,3}(,\d{3})+|\d{1,3}(\.\d{3})+|\d+\.\d+|.*0000|((19|20)\d\d\b\W*)+|[01\W]+")
_DATE = regex.compile(r"\d{4}([./-])\d\d?\1\d\d?\b.*|\d\d?([./-])\d\d?\2\d{4}\b.*")
_PASSWORD = regex.compile(
    rf"{any_word(_WORDS.passwords).pattern}(?: ?[:=：] ?| is )[\"“']?(?P<value>(?=\S*\d)[^\s\"”']{{3,}}\w)",
    regex.I,
)


@dataclass(frozen=True, slots=True)
class Detail:
    kind: Kind
    start: int
    end: int
    value: str  # The same however it is written.


def find_details(text: str, language: str) -> list[Detail]:
    details: list[Detail] = []
    for detail in (*_emails(text, language), *_passwords(text), *_codes(text), *_numbers(text, language)):
        if not any(detail.start < other.end and other.start < detail.end for other in details):
            details.append(detail)
    return sorted(details, key=lambda detail: detail.start)


def _before(text: str, place: int, letters: int = _NEARBY) -> str:
    return text[max(0, place - letters) : place]


def _emails(text: str, language: str) -> Iterator[Detail]:
    for found in _EMAIL.finditer(text):
        user, host = (regex.sub(_JOINT, ".", fold(found[part])) for part in ("user", "host"))
        if found["sign"]:
            is_address = user != "git" and (found["sign"] != " @ " or len(user) > 3)
        else:
            # "The slides are at example.org" is a web address.
            announced = _MAILING.search(_before(text, found.start())) and not is_stop_word(user, language)
            is_personal = regex.search(r"\w\.\w|\D\d|^\w\W+\w\W", user) or is_name_word(user, language)
            is_address = bool(announced or is_personal or _MAIL_HOST.search(host))
        if is_address:
            yield Detail(Kind.EMAIL, *found.span(), f"{user}@{host}")


def _passwords(text: str) -> Iterator[Detail]:
    for found in _PASSWORD.finditer(text):
        yield Detail(Kind.PASSWORD, *found.span(), found["value"])


def _codes(text: str) -> Iterator[Detail]:
    for found in _CODE.finditer(text):
        if _IDENTIFYING.search(_before(text, found.start(), _NEARBY // 2)):
            yield Detail(Kind.STUDENT_NUMBER, *found.span(), found[0])


def _numbers(text: str, language: str) -> Iterator[Detail]:
    for found in _number_run(language).finditer(text):
        digits = "".join(_digits(found.captures("piece"), language))
        if 5 <= len(digits) <= 15 and (kind := _kind_of_number(found, digits, language)):
            yield Detail(kind, *found.span(), digits)


def _kind_of_number(found: regex.Match[str], digits: str, language: str) -> Kind | None:
    written, before = unicodedata.normalize("NFKC", found[0]), _before(found.string, found.start())
    if _QUANTITY.fullmatch(written) or _DATE.fullmatch(written):
        return None
    around = before + found.string[found.start() : found.end() + _NEARBY // 3]
    if len(digits) >= 9 and _PHONE_SHAPE.fullmatch(written):
        return Kind.STUDENT_NUMBER if _IDENTIFYING.search(before[-25:]) else Kind.PHONE
    if _IDENTIFYING.search(around) or _STUDENT_SHAPE.fullmatch(written):
        return Kind.STUDENT_NUMBER
    if len(digits) >= 7 and _PHONING.search(around):
        return Kind.PHONE
    pieces = [len(piece) for piece in _digits(found.captures("piece"), language)]
    is_counting = digits in "0123456789101112" or digits in "109876543210"
    is_table_row = max(pieces) > 1 and not regex.search(r"\p{L}{3}", written)
    is_dictated = len(pieces) > 5 and not (is_counting or is_table_row or regex.search("[./]", written))
    if 7 <= len(digits) <= 12 and (len(pieces) == 1 or pieces in ([3, 4], [3, 3, 4]) or is_dictated):
        return Kind.NUMBER
    return None


@cache
def _number_words(language: str) -> dict[str, str]:
    """Each with its digits."""
    words = {
        word.replace("-", " "): str(number) for number, word in spelt_numbers(language, range(100)).items()
    }
    return words | lexicon(language).digit_words


@cache
def _number_run(language: str) -> regex.Pattern[str]:
    """Digits and number words in a row, after a plus sign or a letter or two."""
    words = sorted(_number_words(language), key=len, reverse=True)
    spelt = "|".join(word.replace(" ", "[ -]") for word in words) or "(?!)"
    piece = rf"(?P<piece>\d+|(?<![a-z])(?i:{spelt})(?![a-z]))"
    return regex.compile(
        rf"(?<![\dA-Za-z./=])(?:\+ ?|\(|[A-Za-z]{{1,2}}(?=\d))?{piece}(?:(?:[ (),/–-]{{0,3}}|\.){piece})*+"
        r"[A-Z]?(?![A-Za-z%])"
    )


def _digits(pieces: list[str], language: str) -> Iterator[str]:
    for piece in pieces:
        if piece.isdecimal():
            yield "".join(str(int(digit)) for digit in piece)
        else:
            yield _number_words(language).get(piece.lower().replace("-", " "), "")
