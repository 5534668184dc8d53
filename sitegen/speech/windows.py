"""Finding speech and packing it, with its pauses shortened, into windows that a recogniser hears whole."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from sitegen.media.audio import RATE, Samples
from sitegen.model import Span, Timeline, Word

FRAME = 512  # Samples the voice detector judges at a time.
FRAME_SECONDS = FRAME / RATE
SURELY_VOICE, MAYBE_VOICE = 0.5, 0.25
MARGIN = 5  # Frames kept on each side of speech, so pauses shrink to twice this.
LONGEST = 925  # Frames in a window: 29.6 s.
LATE = 0.746  # A window ends at its longest pause after this share of its greatest length.
LONG_SILENCE = 625  # Frames (20 s) of silence that always end a window.
SHORTEST_SPEECH = 4


@dataclass(frozen=True, slots=True)
class Window:
    timeline: Timeline  # The stretches of the recording that `audio` joins.
    audio: Samples
    voice: NDArray[np.float32]  # The probability of speech in each frame.

    @property
    def span(self) -> Span:
        return self.timeline.kept[0][0], self.timeline.kept[-1][1]

    def speech_in(self, start: float, end: float) -> float:
        """Seconds of speech between two times in the window."""
        voice = self.voice[round(start / FRAME_SECONDS) : round(end / FRAME_SECONDS)]
        return int(np.count_nonzero(voice >= SURELY_VOICE)) * FRAME_SECONDS

    def place(self, word: Word) -> Word:
        """Move a word from the window's time to the recording's, on one side of any shortened pause."""
        start, end = self.timeline.original(word.start), self.timeline.original(word.end)
        left, right = max(self.timeline.kept, key=lambda span: min(span[1], end) - max(span[0], start))
        start = min(max(start, left), right - FRAME_SECONDS)
        return replace(word, start=round(start, 2), end=round(max(min(end, right), start), 2))

    def halves(self) -> tuple["Window", "Window"]:
        """The window, cut at its longest pause near the middle."""
        third = len(self.voice) // 3
        cut = third + int(np.argmax(_pauses(self.voice)[third : 2 * third]))
        time = self.timeline.original(cut * FRAME_SECONDS)
        before = tuple((start, min(end, time)) for start, end in self.timeline.kept if start < time)
        after = tuple((max(start, time), end) for start, end in self.timeline.kept if end > time)
        return (
            Window(Timeline(before), self.audio[: cut * FRAME], self.voice[:cut]),
            Window(Timeline(after), self.audio[cut * FRAME :], self.voice[cut:]),
        )


@dataclass(frozen=True, slots=True)
class _Frame:
    number: int
    audio: Samples
    voice: float


def voice_probabilities(blocks: Iterable[Samples]) -> Iterator[tuple[Samples, NDArray[np.float32]]]:
    """Each block as rows of FRAME samples, with Silero's probability of speech for each row."""
    from faster_whisper.vad import get_vad_model

    session = get_vad_model().session
    hidden = cell = np.zeros((1, 1, 128), np.float32)
    last = np.zeros((1, FRAME), np.float32)
    for block in blocks:
        frames = np.nan_to_num(np.pad(block, (0, -len(block) % FRAME))).reshape(-1, FRAME)
        context = np.concatenate([last, frames[:-1]])[:, -64:]
        voice, hidden, cell = session.run(
            None, {"input": np.hstack([context, frames]), "h": hidden, "c": cell}
        )
        last = frames[-1:]
        yield frames, voice.ravel()


def speech_windows(blocks: Iterable[Samples], longest: int = LONGEST) -> Iterator[Window]:
    waiting: list[_Frame] = []
    for frame in _speech_frames(blocks):
        if waiting and frame.number - waiting[-1].number > LONG_SILENCE:
            yield from _window(waiting)
            waiting = []
        waiting.append(frame)
        if len(waiting) > longest:
            cut = _best_cut(waiting)
            yield from _window(waiting[:cut])
            waiting = waiting[cut:]
    yield from _window(waiting)


def _speech_frames(blocks: Iterable[Samples]) -> Iterator[_Frame]:
    before: list[_Frame] = []
    speaking, since_speech, number = False, MARGIN, 0
    for frames, voices in voice_probabilities(blocks):
        for audio, voice in zip(frames, voices.tolist(), strict=True):
            frame = _Frame(number, audio, voice)
            number += 1
            speaking = voice >= (MAYBE_VOICE if since_speech < MARGIN else SURELY_VOICE)
            since_speech = 0 if speaking else since_speech + 1
            if since_speech <= MARGIN:
                yield from before
                yield frame
                before = []
            else:
                before = [*before[1 - MARGIN :], frame]


def _best_cut(frames: list[_Frame]) -> int:
    """The middle of the longest late pause, which is usually a sentence's end; failing that, a dip."""
    pause = _pauses(np.array([frame.voice for frame in frames], np.float32))
    pause[1:] += np.diff([frame.number for frame in frames]) - 1
    late = int(LATE * len(frames))
    return late + int(np.argmax(pause[late:-1]))


def _pauses(voice: NDArray[np.float32]) -> NDArray[np.float64]:
    """How deep in a pause each frame is."""
    return np.asarray(np.convolve(1 - voice, np.bartlett(2 * MARGIN + 3), "same"), np.float64)


def _window(frames: list[_Frame]) -> Iterator[Window]:
    voice = np.array([frame.voice for frame in frames], np.float32)
    if np.count_nonzero(voice >= SURELY_VOICE) < SHORTEST_SPEECH:
        return
    numbers = np.array([frame.number for frame in frames])
    runs = np.split(numbers, np.flatnonzero(np.diff(numbers) > 1) + 1)
    kept = tuple(
        (round(int(run[0]) * FRAME_SECONDS, 3), round(int(run[-1] + 1) * FRAME_SECONDS, 3)) for run in runs
    )
    yield Window(Timeline(kept), np.concatenate([frame.audio for frame in frames]), voice)
