"""Which sources may shape the title models. One speaker is one source."""

from training.chapters.examples import TRAINING_SLIDE_LECTURES
from training.chapters.lectures import SLIDE_SOURCE, Marked

# These train nothing, and choose no feature or constant.
HELD_OUT = (
    "fastai-2022",
    "karpathy",
    "nyu-dl-2020",  # Its terms forbid training in any case.
)


def is_held_out(lecture: Marked) -> bool:
    if lecture.source == SLIDE_SOURCE:
        return lecture.name not in TRAINING_SLIDE_LECTURES
    return lecture.source in HELD_OUT
