"""Correcting words and speakers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import groupby

import msgspec

from sitegen.course.corrections.anchors import Script, text_of
from sitegen.course.corrections.file import SPEAKER, Correction, of_kind
from sitegen.course.corrections.transcript import Piece, timed
from sitegen.editor.course import OpenCourse
from sitegen.editor.lecture import OpenLecture
from sitegen.editor.operations.base import Done, Operation, Text, Time, quoted, typed
from sitegen.editor.refusals import ConflictError
from sitegen.model import Sentence, Word

_DRIFT_SECONDS = 1.0  # By which a build may have moved words since the page showed them.


@dataclass(frozen=True)
class _Selection:
    """Some words of a sentence, in the pieces that hold them and the corrections that touch those."""

    pieces: Sequence[Piece]
    before: Sequence[Word]
    words: Sequence[Word]
    after: Sequence[Word]

    @property
    def corrections(self) -> list[Correction]:
        return [piece.placed.correction for piece in self.pieces if piece.placed]


def _changes_words(piece: Piece) -> bool:
    return bool(piece.placed and piece.placed.correction.text != piece.placed.correction.was)


def _select(lecture: OpenLecture, start: float, end: float, was: str) -> _Selection:
    found = []
    for number, sentence in lecture.transcript.numbered.items():
        if sentence.start - _DRIFT_SECONDS <= start <= sentence.end + _DRIFT_SECONDS:
            words = sentence.words
            found += [
                (abs(word.start - start) + abs(words[last - 1].end - end), number, first, last)
                for first, word in enumerate(words)
                if abs(word.start - start) <= _DRIFT_SECONDS and was.strip().startswith(word.text.strip())
                for last in range(first + 1, len(words) + 1)
                if text_of(words[first:last]) == was.strip()
            ]
    if not found:
        raise ConflictError(f"{quoted(was.strip())} has been changed meanwhile, so your edit was not made.")
    _, number, first, last = min(found)
    pieces = lecture.transcript.pieces(number)
    owners = [at for at, piece in enumerate(pieces) for _ in piece.words]
    low, high = owners[first], owners[last - 1] + 1
    # Corrections never touch, so that the words on either side of each are as they were heard.
    while low and _changes_words(pieces[low - 1]):
        low -= 1
    while high < len(pieces) and _changes_words(pieces[high]):
        high += 1
    words = lecture.transcript.numbered[number].words
    inside = [at for at, owner in enumerate(owners) if low <= owner < high]
    return _Selection(
        pieces[low:high], words[inside[0] : first], words[first:last], words[last : inside[-1] + 1]
    )


def _differences(script: Script, first: int, last: int, words: Sequence[Word]) -> Iterator[Correction]:
    """The smallest corrections that turn the script's words into these."""
    old, new = ([word.text.strip() for word in each] for each in (script.words[first:last], words))
    spans: list[list[int]] = []
    for kind, low, high, start, end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if kind == "insert":  # New words share a neighbour's time.
            low, high, start, end = (
                (low - 1, high, start - 1, end) if low else (low, high + 1, start, end + 1)
            )
        if kind != "equal":
            if spans and low <= spans[-1][1]:
                low, _, start, _ = spans.pop()
            spans.append([low, high, start, end])
    for low, high, start, end in spans:
        yield script.correction(first + low, first + high, text_of(words[start:end]))


def _correct(course: OpenCourse, slug: str | None, start: float, end: float, was: str, text: str) -> None:
    lecture = course.lecture(slug)
    selection, script = _select(lecture, start, end, was), lecture.material.script
    words = [*selection.before, *timed(typed(text), selection.words), *selection.after]
    first, last = selection.pieces[0].first, selection.pieces[-1].last
    lecture.write_corrections(selection.corrections, _differences(script, first, last, words))
    mend_titles(course.lecture(slug), [(was.strip(), typed(text))])


def mend_titles(lecture: OpenLecture, changes: Sequence[tuple[str, str]]) -> None:
    """A build does this for found chapters. Those in the author's file were mostly found too."""
    if lecture.own_chapters and lecture.retitled(lecture.own_chapters, changes) != lecture.own_chapters:
        lecture.write_chapters(lecture.retitled(lecture.chapters, changes))


class Words(Operation):
    start: Time
    end: Time
    was: Text
    text: Text

    def apply(self, course: OpenCourse) -> Done:
        _correct(course, self.lecture, self.start, self.end, self.was, self.text)
        was, text = quoted(typed(self.was)), typed(self.text)
        return Done(f"Correct {was} to {quoted(text)}" if text else f"Delete {was}", self.start)


class Confirm(Operation):
    start: Time
    end: Time
    was: Text

    def apply(self, course: OpenCourse) -> Done:
        lecture = course.lecture(self.lecture)
        selection, script = _select(lecture, self.start, self.end, self.was), lecture.material.script
        added = []
        for corrected, run in groupby(selection.pieces, key=lambda piece: bool(piece.placed)):
            if not corrected:
                pieces = list(run)
                first, last = pieces[0].first, pieces[-1].last
                added.append(script.correction(first, last, text_of(script.words[first:last])))
        lecture.write_corrections((), added)
        return Done(f"Confirm {quoted(typed(self.was))}", self.start)


class _Place(msgspec.Struct):
    lecture: str
    start: Time
    end: Time
    was: Text
    text: Text


class FixEverywhere(Operation):
    places: list[_Place]
    term: Text = ""

    def apply(self, course: OpenCourse) -> Done:
        for place in self.places:
            _correct(course, place.lecture, place.start, place.end, place.was, place.text)
        if term := typed(self.term):
            course.add_to_glossary(term)
        here = (place.start for place in self.places if place.lecture == self.lecture)
        return Done(f"Fix {quoted(term)} everywhere" if term else "Fix everywhere", next(here, None))


def _name_speaker(lecture: OpenLecture, names: dict[int, str]) -> None:
    """Writes a line for each turn that now differs from what was heard. `names` is by sentence."""
    heard, shown = lecture.material.script.sentences, lecture.transcript.numbered

    def correction(number: int) -> str | None:
        name = names.get(number, shown[number].speaker)
        return None if name == heard[number].speaker else name

    turns = []
    for name, run in groupby(shown, key=correction):
        if name is not None:
            numbers = list(run)
            start, end = heard[numbers[0]].start, heard[numbers[-1]].end
            turns.append(Correction(round(start, 2), round(end, 2), SPEAKER, name))
    old = set(of_kind(lecture.corrections, SPEAKER)) - set(lecture.transcript.misfits)
    lecture.write_corrections(old - set(turns), turns)


def _middle(sentence: Sentence) -> float:
    return (sentence.start + sentence.end) / 2


class Speaker(Operation):
    start: Time
    end: Time
    name: Text

    def apply(self, course: OpenCourse) -> Done:
        lecture, name = course.lecture(self.lecture), typed(self.name)
        sentences = lecture.transcript.numbered.items()
        if not (names := {n: name for n, each in sentences if self.start <= _middle(each) <= self.end}):
            raise ConflictError("Nobody speaks there.")
        _name_speaker(lecture, names)
        return Done(f"Name the speaker {quoted(name)}" if name else "Remove the speaker's name", self.start)


class RenameSpeaker(Operation):
    was: Text
    name: Text

    def apply(self, course: OpenCourse) -> Done:
        lecture, name = course.lecture(self.lecture), typed(self.name)
        sentences = lecture.transcript.numbered
        if not (names := {n: name for n, each in sentences.items() if each.speaker == self.was}):
            raise ConflictError(f"No speaker is called {quoted(self.was)} any more.")
        _name_speaker(lecture, names)
        return Done(f"Rename the speaker to {quoted(name)}", sentences[min(names)].start)


def anchored_again(lecture: OpenLecture, misfit: Correction) -> Correction | None:
    """The same correction, of the words that it now takes the place of."""
    for placed in lecture.transcript.placed:
        if placed.correction == misfit and placed.first < placed.last:
            return lecture.material.script.correction(placed.first, placed.last, misfit.text)
    return None
