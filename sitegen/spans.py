"""Arithmetic on stretches of time."""

from collections.abc import Iterable

from sitegen.model import Span


def without(spans: Iterable[Span], removed: Iterable[Span]) -> tuple[Span, ...]:
    """What is left of `spans`. Those removed may overlap, and come in any order."""
    gaps, left = sorted(removed), []
    for position, end in spans:
        for gap_start, gap_end in [*gaps, (end, end)]:
            if min(gap_start, end) > position:
                left.append((position, min(gap_start, end)))
            position = max(position, gap_end)
    return tuple(left)


def within(span: Span, spans: Iterable[Span]) -> tuple[Span, ...]:
    """The pieces of `span` that lie in `spans`."""
    pieces = ((max(span[0], start), min(span[1], end)) for start, end in spans)
    return tuple((start, end) for start, end in pieces if start < end)


def length(spans: Iterable[Span]) -> float:
    return sum(end - start for start, end in spans)
