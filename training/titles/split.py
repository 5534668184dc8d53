"""Which sources may shape the title models. One speaker is one source."""

from training.chapters.lectures import Marked

# These train nothing, and choose no feature or constant.
HELD_OUT = (
    "fastai-2022",
    "karpathy",
    "nyu-dl-2020",  # Its terms forbid training in any case.
)
HELD_OUT_SLIDE_LECTURES = (
    "cities_and_decarbonization",
    "cognitive_robotics_MIT",
    "image_processing",
    "physics",
    "sensory_systems",
    "team_dynamics_game_design_MIT",
)


def is_held_out(lecture: Marked) -> bool:
    return lecture.source in HELD_OUT or lecture.name in HELD_OUT_SLIDE_LECTURES
