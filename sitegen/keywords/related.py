"""Which terms to see also: those that come up together, and those that contain each other."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations

_PASSAGE = 45.0  # Seconds.
_CROWDED = 25  # So many terms in one passage are a list, not a discussion.
_CONTAINS = 0.3
_ENOUGH = 0.25
_MOST = 4

Place = tuple[str, float]


def relate(places: Mapping[str, Sequence[Place]], words: Mapping[str, Sequence[str]]) -> dict[str, list[str]]:
    """For each term's key, those of its closest others. `words` holds the keys of each term's words."""
    passages = defaultdict(set)
    for key, found in places.items():
        for slug, time in found:
            passages[slug, time // _PASSAGE].add(key)
    alone = Counter(key for keys in passages.values() for key in keys)
    together = Counter(
        pair for keys in passages.values() if len(keys) <= _CROWDED for pair in combinations(sorted(keys), 2)
    )
    # The cosine of two terms' passages, shrunk so that a single meeting proves little.
    closeness = {
        (one, other): (count - 0.7) / math.sqrt(alone[one] * alone[other]) * min(count / 2, 1)
        for (one, other), count in together.items()
    }
    for key, parts in words.items():
        inside = {"".join(parts[first:end]) for first, end in combinations(range(len(parts) + 1), 2)}
        for part in inside.intersection(places) - {key}:
            pair = (min(key, part), max(key, part))
            closeness[pair] = closeness.get(pair, 0) + _CONTAINS
    others = defaultdict(list)
    for (one, other), value in closeness.items():
        if value >= _ENOUGH:
            others[one].append((-value, other))
            others[other].append((-value, one))
    return {key: [other for _, other in sorted(others[key])[:_MOST]] for key in places}
