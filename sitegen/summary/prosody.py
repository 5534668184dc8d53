"""The pitch and power of a recording's voice, measured as it streams past."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sitegen.media.audio import RATE, Samples, samples
from sitegen.model import Prosody, Recording, Runner, Sound, costly

_STEP = 0.1
_HOP = round(RATE * _STEP)  # Divides the blocks that `samples` yields.
_DECIMATION = 4  # Pitch needs only the lowest harmonics.
_PITCH_RATE = RATE // _DECIMATION
_WINDOW = 200  # 50 ms: three periods of the lowest voice.
_SHORTEST_PERIOD, _LONGEST_PERIOD = _PITCH_RATE // 500, _PITCH_RATE // 60
_VOICED = 0.5  # The least correlation between one period and the next.
_OCTAVE_COST = 0.04  # Twice the period correlates as well as the period; this breaks the tie.
_SILENCE = -60


@dataclass(frozen=True, slots=True)
class _Task:
    recording: Recording
    sound: Sound


def measure_prosody(recording: Recording, sound: Sound, runner: Runner) -> Prosody:
    (prosody,) = runner.map(_measure, [_Task(recording, sound)])
    return prosody


@costly(revision=1)
def _measure(task: _Task) -> Prosody:
    pitch: list[int] = []
    power: list[int] = []
    for block in samples(task.recording, task.sound):
        frames = np.nan_to_num(block[: len(block) // _HOP * _HOP]).reshape(-1, _HOP)
        decibels = np.minimum(10 * np.log10(frames.var(axis=1) + 1e-10), 0)
        power += decibels.round().astype(int).tolist()
        pitch += np.where(decibels > _SILENCE, _pitch(frames), 0).round().astype(int).tolist()
    return Prosody(_STEP, tuple(pitch), tuple(power))


def _pitch(frames: Samples) -> NDArray[np.float64]:
    """Hertz in the middle of each frame, from the peak of its autocorrelation; zero where unvoiced."""
    margin = (_HOP - _WINDOW * _DECIMATION) // 2
    low = frames[:, margin:-margin].reshape(len(frames), _WINDOW, _DECIMATION).mean(axis=2)
    taper = np.hanning(_WINDOW)
    correlation = _autocorrelation((low - low.mean(axis=1, keepdims=True)) * taper) / _autocorrelation(taper)

    # A parabola through each peak and its neighbours finds the period between two samples.
    lags = np.arange(_SHORTEST_PERIOD, _LONGEST_PERIOD + 1)
    before, here, after = correlation[:, lags - 1], correlation[:, lags], correlation[:, lags + 1]
    is_peak = (here > before) & (here >= after)
    shift = np.where(is_peak, (after - before) / (2 * np.maximum(2 * here - before - after, 1e-9)), 0)
    height = np.where(is_peak, here + (after - before) * shift / 4, -1)
    rows, best = np.arange(len(frames)), (height - _OCTAVE_COST * np.log2(lags)).argmax(axis=1)
    return np.where(height[rows, best] > _VOICED, _PITCH_RATE / (lags[best] + shift[rows, best]), 0.0)


def _autocorrelation(signal: NDArray[np.float64]) -> NDArray[np.float64]:
    sums = np.fft.irfft(np.abs(np.fft.rfft(signal, 512)) ** 2)[..., : _LONGEST_PERIOD + 2]
    return np.asarray(sums / np.maximum(sums[..., :1], 1e-20))
