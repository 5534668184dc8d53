"""What the words and their timing say about a chapter starting at each sentence."""

import numpy as np

from sitegen.chapters.boundaries.cohesion import cohesion, terms_of, vocabulary_turnover, word_vectors
from sitegen.chapters.cues import KINDS, find_cues
from sitegen.chapters.series import Features, Floats, mean_around, shifted, standardised, sum_around
from sitegen.chapters.transcript import Transcript


def usual_length(duration: float) -> float:
    """The seconds that people give a chapter: about 100 in a quarter of an hour, 220 in an hour."""
    return float(max(np.clip(duration / 3, 20, 75), 220 * (duration / 3600) ** 0.58))


def speech_features(transcript: Transcript, meanings: Floats | None) -> Features:
    """Each feature's name starts with its group. `meanings` are the sentences' embeddings, if any."""
    scale, starts = usual_length(transcript.duration), transcript.starts
    groups = {
        "place": {
            "elapsed": np.minimum(starts / scale, 3),
            "left": np.minimum((starts[-1] - starts) / scale, 3),
        },
        "sound": _sound(transcript),
        "cue": _cues(transcript),
        "words": cohesion(word_vectors(transcript), starts, scale) | vocabulary_turnover(transcript, scale),
    }
    if meanings is not None:
        sizes = np.array([min(len(terms), 10) + 0.3 for terms in terms_of(transcript)], dtype=np.float32)
        weighted = (meanings - np.average(meanings, axis=0, weights=sizes)) * np.sqrt(sizes)[:, None]
        groups["meaning"] = cohesion(weighted, starts, scale)
    return {f"{group}: {name}": values for group, named in groups.items() for name, values in named.items()}


def _sound(transcript: Transcript) -> Features:
    """Pauses, and slow speech too, because captions often stretch a cue over a pause."""
    starts, ends = transcript.starts, transcript.ends
    pauses = np.log1p(3 * np.maximum(starts - np.concatenate([starts[:1], ends[:-1]]), 0))
    letters = np.array([len(line.text) + 1.0 for line in transcript.lines])
    spans = np.diff(starts, append=ends[-1])
    usual_pace = np.median(spans / letters)
    slack = np.arcsinh(spans - letters * usual_pace)
    slowness = standardised(np.log((ends - starts + 0.3) / (letters + 4)))
    relative = standardised(pauses)
    features: Features = {
        "pause": pauses,
        "relative pause": relative,
        "pause before": shifted(relative, -1),
        "pause after": shifted(relative, 1),
        "slack before": shifted(slack, -1),
        "slack": slack,
        "slowness before": shifted(slowness, -1),
        "slowness": slowness,
    }
    for first, last in ((-30, 0), (-10, 0), (0, 10), (0, 30)):
        features[f"slack {first} to {last}s"] = standardised(mean_around(slack, starts, first, last))
    return features


def _cues(transcript: Transcript) -> Features:
    starts = transcript.starts
    cues = find_cues([line.text for line in transcript.lines], transcript.language)
    lengths = standardised(np.log([len(line.text) + 1.0 for line in transcript.lines]))
    features: Features = {f"length {step}": shifted(lengths, step) for step in (-2, -1, 0, 1)}
    for kind, found in zip(KINDS, cues.T, strict=True):
        # A phrase says less from a speaker who uses it all the time.
        telling = found * -np.log(found.mean() + 0.01) / 3
        features[kind] = telling
        features[f"{kind} before"] = shifted(telling, -1)
        features[f"{kind} after"] = shifted(telling, 1)
        features[f"{kind} earlier"] = sum_around(telling, starts, -20, 0)
        features[f"{kind} later"] = sum_around(telling, starts, 0.01, 15)
    return features
