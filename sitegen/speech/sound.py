"""Choosing the track, the mix of channels and the gain that make a recording's speech usable."""

from dataclasses import dataclass

import numpy as np

from sitegen.errors import LectureError, ProgramError
from sitegen.media.audio import BLOCK_SECONDS, RATE, Samples, channel_samples
from sitegen.model import AudioStream, Recording, Runner, Sound
from sitegen.speech.windows import FRAME, FRAME_SECONDS, SURELY_VOICE, voice_probabilities

EXCERPTS = 16  # Spread over the recording, however long it is.
EXCERPT = 4 * RATE
SOME_SPEECH = 0.25  # Seconds.
# Levels of speech, in decibels of full scale.
TOO_QUIET, USABLE, MOST_GAIN = -32.0, -22.0, 60.0
UNBALANCED = 12.0  # Decibels between channels.


@dataclass(frozen=True, slots=True)
class _Task:
    recording: Recording
    stream: AudioStream


@dataclass(frozen=True, slots=True)
class _Speech:
    seconds: float
    level: float  # Of the speech; of everything when there is none.


def choose_sound(recording: Recording, runner: Runner) -> Sound | None:
    """None only when there is no audio track: music and noise are published as they are."""
    tracks = list(runner.map(_examine, [_Task(recording, stream) for stream in recording.probe.audio]))
    if not tracks:
        return None
    most = max(seconds for _, seconds in tracks)
    # The first track is the author's choice, unless it misses much of the speech.
    return next(sound for sound, seconds in tracks if seconds >= min(0.7 * most, most))


def _examine(task: _Task) -> tuple[Sound, float]:
    try:
        excerpts = _excerpts(task.recording, task.stream)
    except LectureError as error:
        if len(task.recording.probe.audio) == 1 or isinstance(error, ProgramError):
            raise
        return Sound(task.stream.index), -1.0  # Cameras add tracks that FFmpeg cannot decode.
    if not excerpts:
        return Sound(task.stream.index), 0.0
    mix = _mix(excerpts) if task.stream.channels > 1 else ()
    speech = _speech([part @ np.array(mix, np.float32) if mix else part.mean(axis=1) for part in excerpts])
    too_quiet = speech.seconds >= SOME_SPEECH and speech.level < TOO_QUIET
    gain = float(round(min(USABLE - speech.level, MOST_GAIN))) if too_quiet else 0.0
    return Sound(task.stream.index, mix, gain), speech.seconds


def _excerpts(recording: Recording, stream: AudioStream) -> list[Samples]:
    """From each part of the recording, the few seconds that are most like speech in loudness and rhythm."""
    part_seconds = max(recording.probe.duration / EXCERPTS, EXCERPT / RATE)
    best: dict[int, tuple[float, Samples]] = {}
    for number, block in enumerate(channel_samples(recording, Sound(stream.index), stream.channels)):
        for start in range(0, len(block) - FRAME + 1, EXCERPT):
            piece = np.nan_to_num(block[start : start + EXCERPT])
            frames = piece[: len(piece) // FRAME * FRAME].reshape(-1, FRAME * stream.channels)
            # Steady noise has no such spread, and a click is too short to count.
            low, high = np.percentile(np.sqrt(np.square(frames).mean(axis=1)), [10, 80])
            part = min(int((number * BLOCK_SECONDS + start / RATE) / part_seconds), EXCERPTS)
            if part not in best or high - low > best[part][0]:
                best[part] = (high - low, piece)
    return [piece for _, piece in best.values()]


def _speech(excerpts: list[Samples]) -> _Speech:
    audio = np.concatenate([np.pad(part, (0, -len(part) % FRAME)) for part in excerpts])
    # The detector misses very quiet speech.
    levelled = [part * np.float32(0.1 / max(float(part.std()), 1e-5)) for part in excerpts]
    voiced = np.concatenate([voice for _, voice in voice_probabilities(levelled)]) >= SURELY_VOICE
    frames = audio.reshape(-1, FRAME)
    power = (frames[voiced] if voiced.any() else frames).var(axis=1).mean()
    return _Speech(int(voiced.sum()) * FRAME_SECONDS, float(10 * np.log10(power + 1e-12)))


def _mix(excerpts: list[Samples]) -> tuple[float, ...]:
    channels = [_speech([part[:, channel] for part in excerpts]) for channel in range(excerpts[0].shape[1])]
    most = max(channel.seconds for channel in channels)
    if most < SOME_SPEECH:
        return ()
    speaking = [channel.seconds >= 0.1 * most for channel in channels]
    main = max(range(len(channels)), key=lambda number: (speaking[number], channels[number].level))
    covariance = np.cov(np.concatenate(excerpts).T)
    opposed = covariance[main] < -0.3 * np.sqrt(covariance[main, main] * covariance.diagonal())
    faint = [channel.level < channels[main].level - UNBALANCED for channel in channels]
    if all(speaking) and not any(faint) and not opposed.any():
        return ()
    # A faint channel does no harm and may be the audience's microphone; a loud one without speech is noise.
    loud = sum(speaks and not quiet for speaks, quiet in zip(speaking, faint, strict=True))
    return tuple(
        round((-1 if inverted else 1) / loud, 4) if speaks or quiet else 0.0
        for speaks, quiet, inverted in zip(speaking, faint, opposed, strict=True)
    )
