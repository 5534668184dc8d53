"""What the author removed from a recording."""

import math
from dataclasses import dataclass

from sitegen.model import Span, Timeline
from sitegen.spans import without


@dataclass(frozen=True)
class Removals:
    start: float = 0.0
    end: float | None = None
    cut: tuple[Span, ...] = ()
    hide: tuple[Span, ...] = ()  # The picture goes, and the speech stays.
    mute: tuple[Span, ...] = ()  # The speech goes, and the picture stays.

    def __bool__(self) -> bool:
        return self != Removals()

    @property
    def shortens(self) -> bool:
        return bool(self.start or self.end is not None or self.cut)

    @property
    def unheard(self) -> tuple[Span, ...]:
        return (
            (0.0, self.start),
            *self.cut,
            *self.mute,
            (math.inf if self.end is None else self.end, math.inf),
        )

    def timeline(self, duration: float) -> Timeline:
        """What is left of a recording this long; raises ValueError with the cause."""
        if self and max([self.start, *(start for start, _ in self.cut)]) >= duration:
            raise ValueError("`start` or a `cut` lies past the end of the recording")
        if any(start >= duration for start, _ in self.hide + self.mute):
            raise ValueError("a `hide` or a `mute` lies past the end of the recording")
        end = duration if self.end is None else min(self.end, duration)
        kept = without([(self.start, end)], self.cut)
        if not kept:
            raise ValueError("`start`, `end` and `cut` leave nothing of the recording")
        return Timeline(kept)
