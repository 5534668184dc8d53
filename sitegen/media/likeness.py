"""Whether two files of about one length hold the same sound, whatever their codecs."""

import numpy as np

from sitegen.media.audio import RATE, Samples, excerpt
from sitegen.model import Recording, Sound

Excerpts = tuple[bytes, ...]  # Short waveforms, as half floats.

_PLACES = (0.25, 0.5, 0.75)  # Not the ends, where a course's lectures may share a jingle.
_SECONDS = 12
_SHIFT = 3  # Seconds. Encoders and recorders start and stop the sound a little apart.
_RATE = 4000
_SILENCE = 1e-4
_STEADY = 0.1  # How little a hum's or a test tone's loudness varies.
_ALIKE = 0.35


def excerpts(recording: Recording) -> Excerpts:
    found = []
    for place in _PLACES if recording.probe.audio else ():
        start = max(0.0, place * recording.probe.duration - _SECONDS / 2)
        heard = excerpt(recording, Sound(recording.probe.audio[0].index), (start, start + _SECONDS))
        # Taking differences weakens the mains hum, which all recordings of one room share.
        found.append(np.diff(_blocks(heard, RATE // _RATE).mean(axis=1)).astype(np.float16).tobytes())
    return tuple(found)


def same_sound(one: Excerpts, other: Excerpts, same_length: bool) -> bool | None:
    """None when the sound cannot tell: it is silent, or steady in files of different lengths."""
    scores = likeness(one, other, same_length)
    return bool(np.median(scores) >= _ALIKE) if scores else None


def likeness(one: Excerpts, other: Excerpts, same_length: bool) -> list[float]:
    """The waveforms' correlation, from 0 to 1, at each place that can tell."""
    scores = []
    for pair in zip(one, other, strict=False):
        first, second = (np.frombuffer(each, np.float16).astype(np.float32) for each in pair)
        if _can_tell(first, same_length) and _can_tell(second, same_length):
            scores.append(_correlation(first, second))
    return scores


def _blocks(samples: Samples, size: int) -> Samples:
    return samples[: len(samples) // size * size].reshape(-1, size)


def _can_tell(samples: Samples, same_length: bool) -> bool:
    loudness = _blocks(samples, _RATE // 10).std(axis=1)
    if not len(loudness) or loudness.mean() < _SILENCE:
        return False
    low, high = np.percentile(loudness, [10, 90])
    return same_length or bool(high - low > _STEADY * high)


def _correlation(first: Samples, second: Samples) -> float:
    shift, size = _SHIFT * _RATE, (_SECONDS + _SHIFT) * _RATE
    products = np.fft.irfft(np.fft.rfft(first, size) * np.fft.rfft(second, size).conj(), size)
    best = np.abs(np.concatenate([products[:shift], products[-shift:]])).max()
    return float(best / (np.linalg.norm(first) * np.linalg.norm(second)))
