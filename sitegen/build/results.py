"""What the build keeps in memory about each lecture."""

from dataclasses import dataclass

from sitegen.model import Chapter, Sound, Timeline


@dataclass(frozen=True)
class Survey:
    """What the slow stages found that other lectures, or the size budget, depend on."""

    language: str
    original_duration: float
    timeline: Timeline
    sound: Sound | None
    recognised: bool
    terms: tuple[str, ...]
    shows_slides: bool  # Whether the slides found in the picture can stand in for it.
    picture_bytes: int


@dataclass(frozen=True)
class Draft:
    """What can be corrected, on the original recording's timeline."""

    chapters: tuple[Chapter, ...]
    captions: str  # WebVTT; empty when the author already has captions.
    doubtful: tuple[tuple[str, int], ...]
