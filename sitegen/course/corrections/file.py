"""A lecture's corrections file: a line for each, so that it reads, diffs and merges well.

Users keep these files, so every line that was ever valid stays valid. See docs/guide/corrections-file.md.
"""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path

from sitegen.course.times import CLOCK, exact_clock, parse_time
from sitegen.errors import LectureError, UsageError, suggestion
from sitegen.text.files import read_text

ENDING = ".corrections.txt"
WORDS, SPEAKER = "words", "speaker"
HEADING, SLIDE_TEXT, NOT_A_SLIDE = "slide heading", "slide text", "not a slide"
KEY_PHRASES, EXPLAINS = "key phrases", "explains"
_KINDS = (WORDS, SPEAKER, HEADING, SLIDE_TEXT, NOT_A_SLIDE, KEY_PHRASES, EXPLAINS)

_OPENING = "# Corrections to this lecture, at times on the original recording. `sitegen edit` adds to them."
_LINE = re.compile(rf"({CLOCK})(?:\s*[-–—]\s*({CLOCK}))?\s+([^:]+?)\s*(?::\s*(.*))?")
_TEXT = r"(?:\\.|[^\\\[\]])*?"
_CHANGE = re.compile(rf"({_TEXT})\[({_TEXT})(?:(?:->|→)({_TEXT}))?\]({_TEXT})")
_ITEM = re.compile(r"(?:\\.|[^|])+")


@dataclass(frozen=True)
class Correction:
    start: float
    end: float
    kind: str
    text: str = ""  # The right words, name, heading or term. A list has an item on each line.
    was: str = ""  # For `words`: what they replace, and the words on either side.
    before: str = ""
    after: str = ""
    line: str = field(default="", compare=False)  # As written.

    @property
    def items(self) -> tuple[str, ...]:
        return tuple(self.text.splitlines())


def of_kind(corrections: Iterable[Correction], *kinds: str) -> tuple[Correction, ...]:
    return tuple(correction for correction in corrections if correction.kind in kinds)


def _plain(text: str) -> str:
    return " ".join(re.sub(r"\\([\\\[\]|>→])", r"\1", text).split())


@lru_cache(maxsize=20_000)
def _parse_line(line: str) -> Correction:
    if not (found := _LINE.fullmatch(line)):
        raise ValueError('write a time, a kind and the correction, as in "4:10 slide heading: Sift down"')
    start, end, kind = parse_time(found[1]), parse_time(found[2] or found[1]), found[3].lower()
    if end < start:
        raise ValueError("it ends before it starts")
    if kind not in _KINDS:
        raise ValueError(f"there is no kind `{kind}`. {suggestion(kind, _KINDS)}")
    blank, value = Correction(start, end, kind, line=line), found[4] or ""
    if kind in (SLIDE_TEXT, KEY_PHRASES):
        return replace(blank, text="\n".join(filter(None, map(_plain, _ITEM.findall(value)))))
    if kind != WORDS:
        return replace(blank, text=_plain(value))
    if not ((change := _CHANGE.fullmatch(value)) and change[2].strip()):
        raise ValueError('write one change, as in "words: we build a [hip -> heap] from it"')
    before, was, after = map(_plain, change.group(1, 2, 4))
    text = was if change[3] is None else _plain(change[3])
    return replace(blank, text=text, was=was, before=before, after=after)


def _is_comment(line: str) -> bool:
    return line.strip()[:1] in ("", "#")


def parse_corrections(text: str, name: str) -> tuple[Correction, ...]:
    """A line that cannot be read stops the build: it may have removed something."""
    corrections = []
    for number, line in enumerate(text.split("\n"), 1):
        if not _is_comment(line):
            try:
                corrections.append(_parse_line(line.strip()))
            except ValueError as error:
                raise UsageError(f"{name}, line {number}: {str(error).rstrip('.?')}.") from None
    return tuple(dict.fromkeys(corrections))


def read_corrections(path: Path) -> tuple[Correction, ...]:
    try:
        return parse_corrections(read_text(path), str(path))
    except LectureError as error:
        raise UsageError(str(error)) from error
    except OSError as error:
        raise UsageError(f"{path}: cannot be read ({error.strerror}). Restore it or remove it.") from error


def _escaped(text: str, special: str = "") -> str:
    return re.sub(rf"\\{special}", r"\\\g<0>", " ".join(text.split()))


def format_correction(correction: Correction) -> str:
    times = "-".join(dict.fromkeys(map(exact_clock, (correction.start, correction.end))))
    if correction.kind == NOT_A_SLIDE:
        return f"{times} {NOT_A_SLIDE}"
    if correction.kind == WORDS:
        parts = (correction.before, correction.was, correction.text, correction.after)
        before, was, text, after = (_escaped(part, r"|[\[\]→]|(?<=-)>") for part in parts)
        change = was if was == text else f"{was} -> {text}".rstrip()
        value = f"{before} [{change}] {after}".strip()
    elif correction.kind in (SLIDE_TEXT, KEY_PHRASES):
        value = " | ".join(_escaped(item, r"|\|") for item in correction.items if item.strip())
    else:
        value = _escaped(correction.text)
    return f"{times} {correction.kind}: {value}".rstrip()


def describe_misfit(correction: Correction) -> str:
    effects = {
        WORDS: "Its words are no longer heard there. It takes the place of any that are.",
        SPEAKER: "Nobody speaks there now.",
        NOT_A_SLIDE: "No such slide is found there now.",
    }
    effect = effects.get(correction.kind, "The slides there have changed.")
    return f'the correction "{format_correction(correction)}" no longer fits. {effect}'


def with_corrections(text: str, removed: Collection[Correction], added: Iterable[Correction]) -> str:
    """The file with some lines taken out and others put in by their time. The rest stay as they are."""
    lines = (text.rstrip("\n") or _OPENING).split("\n")
    lines = [line for line in lines if _is_comment(line) or _parse_line(line.strip()) not in removed]
    for correction in added:
        later = (
            at
            for at, line in enumerate(lines)
            if not _is_comment(line) and _parse_line(line.strip()).start > correction.start
        )
        at = next(later, len(lines))
        while 1 < at < len(lines) and lines[at - 1].startswith("#"):  # A comment stays with its line.
            at -= 1
        lines.insert(at, format_correction(correction))
    return "\n".join(lines) + "\n"
