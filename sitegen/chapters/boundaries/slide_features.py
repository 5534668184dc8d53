"""What the slides say about a chapter starting at each moment."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from sitegen.chapters.headings import heading_of, heading_stems
from sitegen.chapters.mmtoc.saliency import visual_saliency
from sitegen.chapters.series import Features, Floats, sum_around
from sitegen.model import Slide

_NEIGHBOURS = 3


def slide_features(slides: Sequence[Slide], times: Floats, scale: float, language: str) -> Features:
    """Features for `times`; a slide change counts at the nearest one. `scale` is a chapter's usual length."""
    places = [int(np.abs(times - slide.start).argmin()) for slide in slides]
    features: Features = {}
    for place, change in zip(places[1:], _changes(slides, scale, language), strict=True):
        for name, value in change.items():
            values = features.setdefault(name, np.zeros(len(times)))
            values[place] = max(value, values[place], key=abs)
    fresh = features["new slide"]
    for name, first, last in (
        ("just before", -8, 0),
        ("just after", 0.01, 8),
        ("before", -30, -8),
        ("after", 8, 30),
    ):
        features[f"new slide {name}"] = np.minimum(sum_around(fresh, times, first, last), 1)
    return {f"picture: {name}": values for name, values in features.items()}


def _changes(slides: Sequence[Slide], scale: float, language: str) -> list[dict[str, float]]:
    """The features of each change of slide."""
    headings = [heading_stems(heading_of(slide, language), language) for slide in slides]
    words = [visual_saliency(slide, language) for slide in slides]
    fresh = [at for at, slide in enumerate(slides) if slide.repeats is None]
    spread = Counter(word for at in fresh for word in words[at])
    pace = np.log((slides[-1].end - slides[0].start + 1) / max(len(fresh), 1) / scale)

    def likeness(first: Sequence[int], second: Sequence[int]) -> float:
        left, right = (
            {
                word: value * np.log((len(fresh) + 1) / max(spread[word], 1))
                for at in group
                for word, value in words[at].items()
            }
            for group in (first, second)
        )
        sizes = np.linalg.norm(list(left.values())) * np.linalg.norm(list(right.values()))
        return float(
            np.sqrt(sum(value * right.get(word, 0.0) for word, value in left.items()) / (sizes + 1e-9))
        )

    changes = []
    for at in range(1, len(slides)):
        slide, heading = slides[at], headings[at]
        rank = int(np.searchsorted(fresh, at))
        before, after = fresh[max(0, rank - _NEIGHBOURS) : rank], fresh[rank : rank + _NEIGHBOURS]
        earlier = frozenset().union(*(headings[other] for other in before))
        later = frozenset().union(*(headings[other] for other in after[1:]))
        last = next((headings[other] for other in reversed(before) if headings[other]), frozenset())
        following = slides[after[1]].start if len(after) > 1 else slides[-1].end
        repeats_heading = bool(heading) and heading == last
        opens_a_run = bool((heading - earlier) & later)  # The next headings take up its new words.
        # A dozen marked lectures cannot weigh these signs one by one, so they count equally.
        novelty = (
            len(heading - earlier) / max(len(heading), 1)
            - repeats_heading
            - likeness(before[-1:], [at])
            - likeness(before, after)
            + (opens_a_run + likeness([at], after[1:2])) / 2
        )
        new = {
            "new slide": 1.0,
            "slow deck": np.clip(pace, -3, 0.5) + 1,
            "novelty": novelty,
            "stays": np.log((following - slide.start + 10) / scale) - pace,
        }
        is_new = slide.repeats is None
        changes.append(
            {name: float(value) * is_new for name, value in new.items()} | {"return": float(not is_new)}
        )
    return changes
