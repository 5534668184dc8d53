"""Correcting slides."""

from sitegen.course.corrections.file import HEADING, NOT_A_SLIDE, SLIDE_TEXT, Correction, of_kind
from sitegen.course.corrections.slides import body_of
from sitegen.editor.course import OpenCourse
from sitegen.editor.lecture import OpenLecture
from sitegen.editor.operations.base import Done, Operation, Text, Time, check_unchanged, typed
from sitegen.editor.operations.transcript import mend_titles
from sitegen.editor.refusals import ConflictError


def _position(lecture: OpenLecture, start: float) -> int:
    for at, slide in enumerate(lecture.slides.seen):
        if abs(slide.start - start) < 0.05:
            return at
    raise ConflictError("No slide starts there any more, so your edit was not made.")


def about_slide(lecture: OpenLecture, position: int, kind: str, text: str = "") -> Correction:
    slide = lecture.slides.seen[position]
    return Correction(round(slide.start, 2), round(slide.end, 2), kind, text)


class Slide(Operation):
    start: Time
    title: Text | None = None
    text: Text | None = None
    was: Text | None = None  # The title, or else the text.

    def apply(self, course: OpenCourse) -> Done:
        lecture = course.lecture(self.lecture)
        at = _position(lecture, self.start)
        seen, shown = lecture.slides.seen[at], lecture.slides.all[at]
        values = {}  # By kind: as it was read, and as it is typed.
        if self.title is not None:
            values[HEADING] = seen.title, typed(self.title)
        if self.text is not None:
            lines = filter(None, map(typed, self.text.splitlines()))
            values[SLIDE_TEXT] = "\n".join(body_of(seen)), "\n".join(lines)
        if self.title is not None:
            check_unchanged(self.was, shown.title, values[HEADING][1])
        elif self.text is not None:
            check_unchanged(self.was, "\n".join(body_of(shown)), values[SLIDE_TEXT][1])
        added = [about_slide(lecture, at, kind, new) for kind, (old, new) in values.items() if new != old]
        lecture.write_corrections(set(of_kind(lecture.slides.about(at), *values)) - set(added), added)
        if HEADING in values:
            mend_titles(course.lecture(self.lecture), [(shown.title, values[HEADING][1])])
        return Done("Correct a slide's text" if self.title is None else "Correct a slide", self.start)


class SlideDrop(Operation):
    start: Time
    dropped: bool = True

    def apply(self, course: OpenCourse) -> Done:
        lecture = course.lecture(self.lecture)
        at = _position(lecture, self.start)
        if not self.dropped:
            lecture.write_corrections(of_kind(lecture.slides.about(at), NOT_A_SLIDE))
        elif not lecture.slides.is_dropped(at):
            lecture.write_corrections((), [about_slide(lecture, at, NOT_A_SLIDE)])
            mend_titles(course.lecture(self.lecture), [(lecture.slides.all[at].text, "")])
        return Done("Drop a slide" if self.dropped else "Bring back a slide", self.start)
