"""Corrections that no longer fit, and settling them."""

from dataclasses import dataclass
from typing import Literal

from sitegen.course.corrections.file import NOT_A_SLIDE, Correction, describe_misfit
from sitegen.course.corrections.labels import about_removed_matter
from sitegen.digests import digest
from sitegen.editor.course import OpenCourse
from sitegen.editor.lecture import OpenLecture
from sitegen.editor.operations.base import Done, Operation
from sitegen.editor.operations.slides import about_slide
from sitegen.editor.operations.transcript import anchored_again
from sitegen.editor.refusals import ConflictError


@dataclass(frozen=True)
class Misfit:
    correction: Correction
    message: str
    refitted: tuple[Correction, ...] = ()  # What it would be if it were kept.

    @property
    def id(self) -> str:
        return digest(self.correction.line)[:12]


def _message(correction: Correction) -> str:
    text = describe_misfit(correction)
    return text[0].upper() + text[1:]


def misfits(lecture: OpenLecture) -> list[Misfit]:
    found = [
        Misfit(each, _message(each), tuple(filter(None, [anchored_again(lecture, each)])))
        for each in lecture.transcript.misfits
    ]
    for each in lecture.slides.misfits:
        positions = () if each.kind == NOT_A_SLIDE else sorted(lecture.slides.targets[each][0])
        refitted = tuple(about_slide(lecture, at, each.kind, each.text) for at in positions)
        found.append(Misfit(each, _message(each), refitted))
    return found + [
        Misfit(each, f'The correction "{each.line}" is not used, because what it is about is removed.')
        for each in about_removed_matter(lecture.corrections, lecture.published("mute"))
    ]


class Problem(Operation):
    problem: str
    action: Literal["keep", "discard"]

    def apply(self, course: OpenCourse) -> Done:
        lecture, keep = course.lecture(self.lecture), self.action == "keep"
        misfit = next((each for each in misfits(lecture) if each.id == self.problem), None)
        if not misfit or (keep and not misfit.refitted):
            raise ConflictError("That correction has been changed meanwhile.")
        lecture.write_corrections([misfit.correction], misfit.refitted if keep else ())
        return Done(f"{self.action.capitalize()} a correction", misfit.correction.start)
