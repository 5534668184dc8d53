"""Speakers' labels in the text of captions, told from the lecturer's own colons and brackets."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

import regex

from sitegen.model import Cue
from sitegen.text.language import detect_language
from sitegen.text.lexicon import any_of, everywhere, lexicon
from sitegen.text.names import is_name, is_name_word, is_written_as_name
from sitegen.text.words import any_word, fold, is_stop_word

_WORDS = everywhere()
_HEADING = any_word(_WORDS.headings)
_DEVICE = any_word(_WORDS.devices)
_ROLE = regex.compile(
    rf"(?:{any_of(_WORDS.roles + _WORDS.listeners)}[ _#№-]*){{1,3}}(?:\d{{0,3}}|[A-Z])", regex.I
)
_ACCOUNT = regex.compile(r"\S+@\S+|[A-Za-z]{0,12}\d{5,}[A-Z]?|\+?\d[\d* ().-]{8,}")
# What people add to their name in a meeting: "(she/her)", "- Physics", "| TA", a student number.
_ADDITION = regex.compile(r" ?[(\[（][^()\[\]]*[)\]）]| [-–|/] .*|\b\w+/\w+(/\w+)?$|\d\S*|[^\w\s'’.,-]|_")

_BOUNDARY = r"(?<=^|\n|[.?!…—][\"”’)\]]? |[。？！।] ?)"
_MARKER = r"(?P<marker>>> ?(?!>)|[-–—](?: |\n)?)"
# A full stop inside a label belongs to a title, an initial or an address.
_PLAIN = (
    r"(?:(?<=\b(?:\p{L}|(?i:dr|prof|mr|mrs|ms|jr|sr|st|ing)))\. |\.(?! )|\([^()\n]*\)|[^:：\n.?!…。“\"()])"
)
_FORMS = (
    r"(?:[\[【](?P<label>[^\[\]【】\n:：]{1,80})[\]】]|[(（](?P<label>(?:[^()（）\n:]|\([^()\n]*\)){0,80})[)）])"
    r"(?P<bracketed> ?[:：]\s*|\s+|$|(?<=[】）]))"
    r"|(?P<aside>[\[(])(?P<label>[^\[\]()\n:]{1,40}):\s"
    rf"|(?P<label>(?![-–—>\s]){_PLAIN}{{1,80}}?) ?(?::(?:\s|$|(?=\p{{Lu}}\p{{Ll}}|\p{{Lo}}))|：\s?)"
)
_AT_BOUNDARY = regex.compile(rf"{_BOUNDARY}{_MARKER}?(?:{_FORMS})")
# Inside a sentence: after ">>", in square brackets, or capitalised words before a colon.
_INSIDE = regex.compile(
    rf"(?<= )(?:(?=>> |\[){_MARKER}?(?:{_FORMS})|(?P<label>\p{{Lu}}[\w'’-]*(?:\s\p{{Lu}}[\w'’-]*){{0,3}}):\s)"
)
_OWN_LINE = regex.compile(r"(?P<label>[^\n:?!]{1,60}?)(?: (?:\d+:)?\d+:\d\d)?\n")


@dataclass(frozen=True, slots=True)
class Label:
    """Something in a cue's text that has the form of a label."""

    cue: int
    start: int
    end: int
    name: str
    form: str  # "colon", "brackets", "aside" for [Name: words], or "line".
    marked: bool = False  # By ">>" or Meet's line of "-", which come before a new speaker.
    inside: bool = False  # Where a sentence seems to be going on.
    led_into: bool = False  # By the word before, as in "a remark by Ada Lovelace: …".


def find_labels(cues: Sequence[Cue], language: str, from_zoom: bool) -> list[Label]:
    """In order. Without a `language`, it is told from the text if a label's words must be judged."""
    return _File(cues, language, from_zoom).labels()


class _File:
    def __init__(self, cues: Sequence[Cue], language: str, from_zoom: bool) -> None:
        self.cues, self.given_language, self.from_zoom = cues, language, from_zoom
        self.candidates = [label for at in range(len(cues)) for label in self._candidates(at)]
        self.counts = Counter(label.name for label in self.candidates)

    @cached_property
    def language(self) -> str:
        return self.given_language or detect_language(self.text[:20_000]) or "en"

    @cached_property
    def text(self) -> str:
        return " ".join(cue.text for cue in self.cues)

    def labels(self) -> list[Label]:
        """A name that is a label somewhere is one throughout, and makes doubtful ones likelier."""
        names = {cue.speaker for cue in self.cues if cue.speaker} | self._by_layout()
        whole = [label for label in self.candidates if label.form != "line"]
        names |= {label.name for label in whole if self._looks_right(label, among_labels=self.from_zoom)}
        if names:
            names |= {label.name for label in whole if self._looks_right(label, among_labels=True)}
        if any(label.form == "brackets" and label.name in names for label in whole):
            bracketed = (label.name for label in whole if label.form == "brackets" and label.inside)
            names |= {name for name in bracketed if name.istitle() and self._is_person(name, False)}
        known = set(map(fold, names))
        labels: list[Label] = []
        for label in self.candidates:
            overlaps = bool(labels) and (labels[-1].cue, labels[-1].end) > (label.cue, label.start)
            # "As I told Ada: no" is no new turn.
            is_addressed = label.inside and label.form == "colon" and label.name.istitle()
            if fold(label.name) in known and not overlaps and not (is_addressed and " " not in label.name):
                labels.append(label)
        return labels

    def _candidates(self, at: int) -> list[Label]:
        text, found = self.cues[at].text, []
        if any(sign in text for sign in ":：[(（【"):
            for pattern in (_AT_BOUNDARY, _INSIDE):
                found += [self._label(at, match) for match in pattern.finditer(text, overlapped=True)]
        if first := _OWN_LINE.match(text):
            found.append(Label(at, *first.span(), first["label"], "line"))
        return sorted(found, key=lambda label: label.start)

    def _label(self, at: int, match: regex.Match[str]) -> Label:
        form = "colon" if match["bracketed"] is None else "brackets"
        name, marked = " ".join(match["label"].split()), match["marker"] in (">>", ">> ", "-\n")
        before = match.string[: match.start()]
        if not before and at and form == "brackets":
            before = self.cues[at - 1].text
        last_word = "".join(before.rsplit(maxsplit=1)[-1:])
        led_into = not marked and last_word in lexicon(self.given_language or "en").breaks.leaners
        inside = led_into or (match.re is _INSIDE and not marked)
        return Label(at, *match.span(), name, "aside" if match["aside"] else form, marked, inside, led_into)

    def _by_layout(self) -> set[str]:
        """Zoom, Meet and Teams open every cue with a label, which may be any words at all."""
        names: set[str] = set()
        for form in ("colon", "brackets", "line"):
            possible = [label for label in self.candidates if label.form == form and self._may_open(label)]
            opening = {label.cue: label.name for label in possible if label.start == 0}
            recurring = {name for name, count in Counter(opening.values()).items() if count > 1}
            if len(opening) * 2 >= len(self.cues) and (recurring or (self.from_zoom and form == "colon")):
                names |= recurring | {label.name for label in possible if self._opens_line(label)}
                if len(opening) >= 0.9 * len(self.cues):
                    names |= set(opening.values())
            elif form == "colon":
                # In a lecture hall Zoom labels only those who joined online.
                runs = groupby(opening.get(at) for at in range(len(self.cues)))
                names |= {name for name, run in runs if name is not None and len(list(run)) >= 3}
                names |= {name for name in recurring if self.from_zoom and not self._is_clause(name)}
        return names

    def _may_open(self, label: Label) -> bool:
        if label.form == "line":
            is_sentence = label.name.endswith((".", ",", "。"))
            return not is_sentence and self._is_person(label.name, among_labels=True)
        return label.end < len(self.cues[label.cue].text) and not self._is_heading(label.name)

    def _opens_line(self, label: Label) -> bool:
        before = self.cues[label.cue].text[: label.start]
        return before[-1:] in ("", "\n") and not label.inside and not self._is_clause(label.name)

    def _is_heading(self, name: str) -> bool:
        """Such as "Theorem 2" or "Key idea". One language's heading may be a surname in another."""
        core = _ADDITION.sub(" ", name).strip()
        if _ROLE.fullmatch(name) or "@" in name or not (found := _HEADING.search(core)):
            return False
        if found[0] == core:
            return True
        follows_full_name = is_name(before := core[: found.start()].strip(), self.language) and " " in before
        return not (follows_full_name or is_name_word(found[0], self.language))

    def _is_clause(self, name: str) -> bool:
        return any(word.islower() and is_stop_word(word, self.language) for word in name.split())

    def _looks_right(self, label: Label, among_labels: bool) -> bool:
        name = label.name
        if self._is_heading(name):
            return False
        if label.marked or (_ROLE.fullmatch(name) and not (label.inside and name.islower())):
            return True
        if label.inside and label.form != "aside":
            is_full_name = among_labels and " " in name and not label.led_into
            if label.form != "colon" or not (name.isupper() or is_full_name):
                return False
        if label.end == len(self.cues[label.cue].text) and name == name.lower():
            return False  # A sound's description, perhaps in a script with no capitals.
        if _ACCOUNT.fullmatch(name) and label.start == 0:
            return among_labels or not name.isdecimal()
        opens_turn = label.form == "colon" and label.start == 0
        if name[:1].islower() and not (opens_turn and (among_labels or self._follows_stop(label))):
            return False
        return self._is_person(name, among_labels and opens_turn) and not self._is_topic(label)

    def _follows_stop(self, label: Label) -> bool:
        return label.cue == 0 or self.cues[label.cue - 1].text[-1] in ".?!"

    def _is_person(self, name: str, among_labels: bool) -> bool:
        if self._is_heading(name):
            return False
        if _ROLE.fullmatch(name) or (_DEVICE.search(name) and len(name.split()) <= 4):
            return True
        core = " ".join(_ADDITION.sub(" ", name).split())
        words = regex.findall(r"[\p{L}\p{M}]{2,}(?!['’]s)\b", core)
        is_capitalised = is_written_as_name(core)
        if not words or len(words) > 6 or regex.search(r"['’]s\b", core):
            return False
        if is_capitalised and among_labels and len(core.split()) > 1 and not self._has_grammar(words):
            return True
        named = [is_name_word(word, self.language) for word in words]
        if is_capitalised:
            return any(named) and not self._has_grammar(words)
        return all(named) or (among_labels and core.islower() and any(named) and len(words) < 3)

    def _has_grammar(self, words: Sequence[str]) -> bool:
        """As in "In Python" and "Thanks John"."""
        return is_stop_word(words[0], self.language) and not is_name_word(words[0], self.language)

    def _is_topic(self, label: Label) -> bool:
        """As in "Dijkstra: the shortest paths", in a lecture that speaks of Dijkstra."""
        if self.counts[label.name] > 2 or not self.cues[label.cue].text[label.end : label.end + 1].islower():
            return False
        return len(regex.findall(rf"(?i)\b{regex.escape(label.name)}\b(?![:\])])", self.text)) >= 2
