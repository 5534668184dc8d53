"""Slides with the author's headings and text, less those that are no slides."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from sitegen.course.corrections.anchors import letters
from sitegen.course.corrections.file import HEADING, NOT_A_SLIDE, SLIDE_TEXT, Correction, of_kind
from sitegen.model import Slide


def body_of(slide: Slide) -> tuple[str, ...]:
    """A slide's lines without those of its heading."""
    heading, body = letters(slide.title), []
    for line in filter(str.strip, slide.text.splitlines()):
        if heading and heading.startswith(letters(line)):
            heading = heading.removeprefix(letters(line))
        else:
            body.append(line)
    return tuple(body)


def _words(text: str) -> set[str]:
    return set(map(letters, text.split())) - {""}


def _rewritten(slide: Slide, title: str, body: Sequence[str]) -> Slide:
    text = "\n".join(filter(None, (title, *body)))
    kept = set(text.split())
    return replace(slide, title=title, text=text, words=tuple(w for w in slide.words if w.text in kept))


@dataclass(frozen=True)
class CorrectedSlides:
    """A correction holds for every showing of its slide."""

    seen: Sequence[Slide]
    corrections: tuple[Correction, ...]
    whole: Sequence[Slide] = ()  # The slides before any removal, for which the corrections were written.

    def first_showing(self, position: int) -> int:
        repeats = self.seen[position].repeats
        return position if repeats is None else repeats

    @cached_property
    def targets(self) -> dict[Correction, tuple[set[int], bool]]:
        """The first showings that each correction is about, and whether it fits them."""
        return {c: self._find(c) for c in of_kind(self.corrections, HEADING, SLIDE_TEXT, NOT_A_SLIDE)}

    def _find(self, correction: Correction) -> tuple[set[int], bool]:
        start, end = correction.start, correction.end
        if start == end:  # Typed by hand, in whole seconds.
            found = [at for at, slide in enumerate(self.seen) if slide.start < start + 1 <= slide.end]
            return set(map(self.first_showing, found)), bool(found)
        shared = {at: min(end, slide.end) - max(start, slide.start) for at, slide in enumerate(self.seen)}
        found = [at for at, slide in enumerate(self.seen) if 2 * shared[at] >= slide.end - slide.start]
        firsts = set(map(self.first_showing, found))
        if correction.kind == NOT_A_SLIDE:
            return firsts, bool(firsts)
        if firsts:
            return firsts, len(firsts) == 1
        # The slide is now on show for much longer. What the author took out of its text stays out.
        return {self.first_showing(at) for at in shared if 2 * shared[at] >= end - start}, False

    def about(self, position: int) -> list[Correction]:
        first = self.first_showing(position)
        return [correction for correction, (firsts, _) in self.targets.items() if first in firsts]

    @property
    def for_each_showing(self) -> tuple[Correction, ...]:
        """The same corrections, in a form that holds whichever showings are removed."""
        return tuple(
            replace(correction, start=slide.start, end=slide.end)
            for at, slide in enumerate(self.seen)
            for correction in self.about(at)
        )

    def is_dropped(self, position: int) -> bool:
        return bool(of_kind(self.about(position), NOT_A_SLIDE))

    @cached_property
    def all(self) -> list[Slide]:
        """With the dropped ones."""
        slides = list(self.seen)
        for at, slide in enumerate(self.seen):
            if changes := {c.kind: c for c in of_kind(self.about(at), HEADING, SLIDE_TEXT)}:
                title = changes[HEADING].text if HEADING in changes else slide.title
                body = changes[SLIDE_TEXT].items if SLIDE_TEXT in changes else body_of(slide)
                slides[at] = _rewritten(slide, title, self._lines_shown(slide, body))
        return slides

    def _lines_shown(self, slide: Slide, lines: Sequence[str]) -> Sequence[str]:
        """Where a removal interrupts a slide's build-up, only the lines that were up by then."""
        middle = (slide.start + slide.end) / 2
        read = _words(slide.text)
        unseen = _words(" ".join(each.text for each in self.whole if each.start <= middle < each.end)) - read
        if not unseen:
            return lines
        worded = ((line, _words(line)) for line in lines)
        return [line for line, words in worded if 2 * len(words & read) >= len(words) and not words & unseen]

    @cached_property
    def slides(self) -> tuple[Slide, ...]:
        kept = [at for at in range(len(self.seen)) if not self.is_dropped(at)]
        position = {old: new for new, old in enumerate(kept)}
        return tuple(
            slide if slide.repeats is None else replace(slide, repeats=position.get(slide.repeats))
            for slide in (self.all[at] for at in kept)
        )

    @property
    def changes(self) -> list[tuple[str, str]]:
        """Text as it was read, and what it became, if that is known."""
        changes = []
        for at, (old, new) in enumerate(zip(self.seen, self.all, strict=True)):
            if self.about(at):
                changes += [(old.title, "" if self.is_dropped(at) else new.title), (old.text, "")]
        return changes

    @property
    def misfits(self) -> list[Correction]:
        return [correction for correction, (_, fits) in self.targets.items() if not fits]
