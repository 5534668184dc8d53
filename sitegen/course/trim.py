"""From the original recording's timeline to the published one."""

from collections.abc import Sequence
from dataclasses import replace

from sitegen.model import Chapter, Prosody, Sentence, Slide, Span, Timeline, Word
from sitegen.spans import within

# Less than this of a slide is what a removal left over, not something shown.
_SLIVER = 1.0
_WORD_SLACK = 0.05  # Seconds by which a word may reach into a removed stretch.


def is_spoken_in(word: Word, span: Span) -> bool:
    slack = min(_WORD_SLACK, (word.end - word.start) / 2)
    return span[0] <= word.start + slack and word.end - slack <= span[1]


def trim_sentences(
    sentences: Sequence[Sentence], timeline: Timeline, spans: Sequence[Span]
) -> tuple[Sentence, ...]:
    """Only the words that lie in `spans`. A sentence that a removal runs through becomes two."""
    trimmed = []
    for sentence in sentences:
        for start, end in spans:
            if sentence.end < start or sentence.start > end:
                continue
            words = tuple(
                replace(
                    word, start=timeline.published(word.start), end=timeline.published(min(word.end, end))
                )
                for word in sentence.words
                if is_spoken_in(word, (start, end))
            )
            if words:
                trimmed.append(replace(sentence, words=words))
    return tuple(trimmed)


def trim_slides(slides: Sequence[Slide], timeline: Timeline, seen: Sequence[Span]) -> tuple[Slide, ...]:
    """A slide that a removal runs through becomes two showings."""
    trimmed: list[Slide] = []
    first_showing: dict[int, int] = {}
    for position, slide in enumerate(slides):
        for start, end in within((slide.start, slide.end), seen):
            if end - start < min(_SLIVER, (slide.end - slide.start) / 2):
                continue
            first = first_showing.setdefault(
                position if slide.repeats is None else slide.repeats, len(trimmed)
            )
            start, end = timeline.published(start), timeline.published(end)
            trimmed.append(
                replace(slide, start=start, end=end, repeats=first if first < len(trimmed) else None)
            )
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
