"""Finding the words that a correction is about, in a transcript that may have changed since."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, takewhile

import regex

from sitegen.course.corrections.file import WORDS, Correction
from sitegen.model import Sentence, Word

_CONTEXT_WORDS = 3
_NEARBY_SECONDS = 6.0  # A caption's words may be timed this far from a recogniser's.
_SAME_TIME_SECONDS = 0.3
_MOST_EXTRA_WORDS = 4  # That another recogniser may hear in the same place.
_UNSPOKEN = regex.compile(r"[^\p{L}\p{N}\p{M}]")

Range = tuple[int, int]  # A slice of the words.


def letters(text: str) -> str:
    """What is compared: recognisers differ in punctuation, case and where words divide."""
    return _UNSPOKEN.sub("", text.casefold()) or text.strip()


def text_of(words: Iterable[Word]) -> str:
    return "".join(word.text for word in words).strip()


@dataclass(frozen=True, eq=False)
class Placed:
    correction: Correction
    first: int
    last: int
    fits: bool  # If not, the words there are neither those that it corrects nor its own.


class Script:
    """An uncorrected transcript's words in one row."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self.sentences = sentences
        self.words = [word for sentence in sentences for word in sentence.words]
        self.openings = list(accumulate((len(sentence.words) for sentence in sentences), initial=0))
        keys = [letters(word.text) for word in self.words]
        self._letters = "".join(keys)
        self._edges = list(accumulate(map(len, keys), initial=0))
        self._word_at = {edge: at for at, edge in enumerate(self._edges)}
        self._middles = list(accumulate(((word.start + word.end) / 2 for word in self.words), max))
        # The editor applies all the corrections again after each edit.
        self._placed: dict[Correction, Placed] = {}
        self.last_corrected: dict[int, tuple[list[Placed], Sentence]] = {}

    def sentence_of(self, word: int) -> int:
        return min(bisect_right(self.openings, word), len(self.sentences)) - 1

    def correction(self, first: int, last: int, text: str) -> Correction:
        """One that puts `text` for these words."""
        words = self.words
        before, after = words[max(0, first - _CONTEXT_WORDS) : first], words[last : last + _CONTEXT_WORDS]
        start, end = round(words[first].start, 2), round(words[last - 1].end, 2)
        was = text_of(words[first:last])
        return Correction(start, max(start, end), WORDS, text, was, text_of(before), text_of(after))

    def place(self, correction: Correction) -> Placed:
        if not (placed := self._placed.get(correction)):
            (first, last), fits = self._find(correction)
            placed = self._placed[correction] = Placed(correction, first, last, fits)
        return placed

    def occurrences(self, text: str, within: Range | None = None) -> Iterator[Range]:
        """Where whole words have the letters of `text`."""
        first, last = within or (0, len(self.words))
        key, at, end = letters(text), self._edges[first], self._edges[last]
        if not key:
            yield from ((place, place) for place in range(first, last + 1))
            return
        while (at := self._letters.find(key, at, end)) >= 0:
            if at in self._word_at and at + len(key) in self._word_at:
                yield self._word_at[at], self._word_at[at + len(key)]
            at += 1

    def _during(self, start: float, end: float) -> Range:
        return bisect_left(self._middles, start - 0.01), bisect_right(self._middles, end + 0.01)

    def _find(self, correction: Correction) -> tuple[Range, bool]:
        """From the surest sign of the place to the least sure."""
        start, end = correction.start, correction.end
        nearby = self._during(start - _NEARBY_SECONDS, end + _NEARBY_SECONDS)
        context = _Context(correction, self._letters, self._edges)

        def distance(found: Range) -> float:
            word = self.words[min(found[0], len(self.words) - 1)]
            return abs(word.start - start)

        def best(ranges: Iterable[Range]) -> Range:
            return max(ranges, key=lambda r: (context.support(r), r[1] - r[0], -distance(r)))

        if not self.words:
            return (0, 0), not correction.text
        texts = (correction.was, correction.text)
        close = [found for text in texts for found in self.occurrences(text, nearby)]
        if framed := [found for found in close if context.frames(found)]:
            return best(framed), True
        # The recording may have been replaced by a longer or shorter one.
        anywhere = {found for text in filter(None, texts) for found in self.occurrences(text)}
        if len(moved := [found for found in anywhere if context.identifies(found)]) == 1:
            return moved[0], True
        longest = len(correction.was.split()) + _MOST_EXTRA_WORDS
        between = [
            (first, last)
            for first in range(*nearby)
            for last in range(first, min(first + longest, nearby[1]) + 1)
            if context.frames((first, last)) and context.support((first, last)) > _CONTEXT_WORDS
        ]
        if between:
            return best(between), False
        slack = _SAME_TIME_SECONDS if end > start else 1.0  # A time typed by hand is in whole seconds.
        about = self._during(start - slack, end + slack)
        if likely := [
            (first, last)
            for first, last in close
            if first < last and ((first < about[1] and about[0] < last) or context.support((first, last)) > 1)
        ]:
            return best(likely), True
        first, last = self._during(start, end)
        return (first, last), first == last and not correction.text


class _Context:
    """How far the words around a place agree with those that a correction quotes."""

    def __init__(self, correction: Correction, transcript: str, edges: Sequence[int]) -> None:
        self._transcript, self._edges = transcript, edges
        leading, following = correction.before.split()[::-1], correction.after.split()
        self._before = list(accumulate(map(letters, leading), lambda inner, outer: outer + inner))
        self._after = list(accumulate(map(letters, following)))

    def _sides(self, found: Range) -> tuple[int, int]:
        text, start, end = self._transcript, self._edges[found[0]], self._edges[found[1]]
        before = takewhile(lambda key: text.endswith(key, 0, start), self._before)
        after = takewhile(lambda key: text.startswith(key, end), self._after)
        return len(list(before)), len(list(after))

    def support(self, found: Range) -> int:
        return sum(self._sides(found))

    def frames(self, found: Range) -> bool:
        """Whether the next word on each side agrees. With none quoted, the transcript must end there."""
        before, after = self._sides(found)
        opens = before > 0 if self._before else found[0] == 0
        closes = after > 0 if self._after else found[1] == len(self._edges) - 1
        return opens and closes

    def identifies(self, found: Range) -> bool:
        quoted = len(self._before) + len(self._after)
        return quoted >= 2 and self.frames(found) and self.support(found) == quoted
