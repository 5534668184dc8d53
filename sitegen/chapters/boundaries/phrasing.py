"""How much an English sentence is worded like the start of a topic, or like its neighbours."""

import numpy as np

from sitegen.chapters.series import Features, Floats, shifted, standardised, sum_around
from sitegen.chapters.transcript import StemmedLine, Transcript
from sitegen.chapters.weights import Phrasing
from sitegen.text.words import fold


def grams(line: StemmedLine) -> list[str]:
    """Runs of up to three words, with ^ for the start; and the first four words again, marked with <."""
    words = ["^", *(fold(token.text) for token in line.tokens)]
    runs = [" ".join(words[at : at + size]) for size in (2, 3) for at in range(len(words) - size + 1)]
    return list(dict.fromkeys([*words[1:], *runs, *("<" + word for word in words[1:5])]))


def gram_weight(line: StemmedLine) -> float:
    """What each gram counts for, so that a long sentence does not score by its length."""
    return float((2 * len(line.tokens) + 10) ** -0.5)


def score_grams(transcript: Transcript, phrasing: Phrasing) -> Floats:
    nothing, known = [0.0] * 3, phrasing.grams
    return np.array(
        [
            np.sum([nothing, *(known[gram] for gram in grams(line) if gram in known)], axis=0)
            * gram_weight(line)
            for line in transcript.lines
        ]
    )


def phrasing_features(by_grams: Floats, by_meaning: Floats, starts: Floats) -> Features:
    """Both scores have a row for each sentence and the three columns of `Phrasing`."""
    features: Features = {}
    for group, scores in (("phrasing", by_grams), ("meaning", by_meaning)):
        opens, precedes, follows = map(standardised, scores.T)
        clearly = np.maximum(opens - 0.5, 0)
        named = {
            "clearly opens": clearly,
            "opens earlier": sum_around(clearly, starts, -20, 0),
            "opens later": sum_around(clearly, starts, 0.01, 15),
            **{f"opens {step}": shifted(opens, step) for step in (-1, 0, 1)},
            **{f"precedes {step}": shifted(precedes, step) for step in (-2, -1, 0)},
            **{f"follows {step}": shifted(follows, step) for step in (0, 1, 2)},
        }
        features |= {f"{group}: {name}": values for name, values in named.items()}
    return features
