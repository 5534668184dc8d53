"""What a recogniser heard, before the course's terms are weighed in."""

from dataclasses import dataclass

from sitegen.model import Word


@dataclass(frozen=True, slots=True)
class Hypothesis:
    words: tuple[Word, ...]
    score: float = 0.0  # A log probability, up to a constant that its competitors share.


@dataclass(frozen=True, slots=True)
class Recognition:
    language: str
    # Stretches of speech in order, each with its competing transcripts, best first. Whisper gives one.
    passages: tuple[tuple[Hypothesis, ...], ...]

    @property
    def words(self) -> tuple[Word, ...]:
        return tuple(word for passage in self.passages for word in passage[0].words)
