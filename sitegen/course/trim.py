"""From the original recording's timeline to the published one."""

from collections.abc import Sequence
from dataclasses import replace

from sitegen.model import Chapter, Prosody, Sentence, Slide, Timeline

# Less than this of a slide or a chapter is an overlap at a join, not something shown.
_SLIVER = 0.5


def trim_sentences(sentences: Sequence[Sentence], timeline: Timeline) -> tuple[Sentence, ...]:
    """A sentence that a cut runs through becomes two."""
    trimmed = []
    for sentence in sentences:
        for start, end in timeline.kept:
            if sentence.end < start or sentence.start > end:
                continue
            words = tuple(
                replace(
                    word, start=timeline.published(word.start), end=timeline.published(min(word.end, end))
                )
                for word in sentence.words
                if start <= (word.start + word.end) / 2 <= end
            )
            if words:
                trimmed.append(replace(sentence, words=words))
    return tuple(trimmed)


def _survives(start: float, end: float, timeline: Timeline) -> bool:
    return timeline.published(end) - timeline.published(start) >= min(_SLIVER, (end - start) / 2)


def trim_slides(slides: Sequence[Slide], timeline: Timeline) -> tuple[Slide, ...]:
    trimmed: list[Slide] = []
    first_showing: dict[int, int] = {}
    for position, slide in enumerate(slides):
        if _survives(slide.start, slide.end, timeline):
            first = first_showing.setdefault(
                position if slide.repeats is None else slide.repeats, len(trimmed)
            )
            start, end = timeline.published(slide.start), timeline.published(slide.end)
            trimmed.append(
                replace(slide, start=start, end=end, repeats=first if first < len(trimmed) else None)
            )
    return tuple(trimmed)


def trim_chapters(chapters: Sequence[Chapter], timeline: Timeline) -> tuple[Chapter, ...]:
    trimmed = []
    part = ""
    for chapter in chapters:
        part = chapter.part or part
        if _survives(chapter.start, chapter.end, timeline):
            start, end = timeline.published(chapter.start), timeline.published(chapter.end)
            trimmed.append(replace(chapter, start=start, end=end, part=part))
            part = ""
    return tuple(trimmed)


def restore_chapters(chapters: Sequence[Chapter], timeline: Timeline) -> tuple[Chapter, ...]:
    """Published chapters, on the original recording."""
    return tuple(replace(c, start=timeline.original(c.start), end=timeline.original(c.end)) for c in chapters)


def trim_prosody(prosody: Prosody, timeline: Timeline) -> Prosody:
    steps = [slice(round(start / prosody.step), round(end / prosody.step)) for start, end in timeline.kept]
    return Prosody(
        prosody.step,
        tuple(value for kept in steps for value in prosody.pitch[kept]),
        tuple(value for kept in steps for value in prosody.power[kept]),
    )
