"""The lectures that the boundary model learns from and is scored on. One speaker is one source."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from sitegen.chapters.material import Material, embed_sentences
from sitegen.chapters.transcript import Transcript
from sitegen.running.runner import open_runner
from training.chapters.lectures import CACHE, Marked
from training.chapters.more import sample
from training.corpus import LANGUAGE

# The hours of each file that are embedded. The rest teaches phrasing alone, which needs only the words.
_EMBEDDED_HOURS = {
    "axrp": 7,
    "bitcoin-talks": 22,
    "bitcoin-timed": 7,
    "coderefinery": 20,
    "coding-train-more": 10,
    "data-umbrella": 9,
    "datatalks-more": 6,
    "devtools-fm": 5,
    "hope-in-source": 4,
    "inside-view": 5,
}
_SAME_SPEAKERS = {
    "bitcoin-timed": "bitcoin-talks",
    "coding-train-more": "coding-train",
    "datatalks-more": "datatalks-podcast",
}
# Nothing else is trained on: nyu-dl-2020 and sense-think-act forbid it, and the rest are held out.
FOLDS = (
    ("coding-train", "axrp", "hope-in-source"),
    ("datatalks-podcast", "data-umbrella", "inside-view"),
    ("coderefinery", "tinyrec", "devtools-fm"),
    ("bitcoin-talks",),
)
TRAINING_SLIDE_LECTURES = (
    "ML_for_health_MIT",
    "climate_science_policy_MIT2",
    "creating_breakthrough_products_MIT",
    "phonetics",
    "reinforcement_learning",
    "short_range",
)


@dataclass(frozen=True, eq=False)
class Example:
    source: str
    starts: list[float]
    material: Material
    timed: bool = True  # Otherwise its pace is even and it has no pauses.


def training_examples(data: Path, marked: list[Marked]) -> list[Example]:
    allowed = {source for fold in FOLDS for source in fold}
    examples = [Example(one.source, one.starts, one.material) for one in marked if one.source in allowed]
    for file, hours in _EMBEDDED_HOURS.items():
        examples += more_examples(data, file, float("inf"), hours)
    return examples


def more_examples(data: Path, file: str, hours: float, embedded_hours: float) -> Iterator[Example]:
    with open_runner(CACHE, jobs=1) as runner:
        for talk in sample(data, file, hours):
            transcript = Transcript(talk.sentences, talk.duration, LANGUAGE)
            meanings = embed_sentences(transcript, runner) if embedded_hours > 0 else None
            embedded_hours -= talk.duration / 3600
            material = Material(transcript, (), meanings)
            yield Example(_SAME_SPEAKERS.get(file, file), talk.starts, material, talk.timed)
