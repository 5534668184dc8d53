"""Choose sentences in runs long enough to listen to, each shorter summary inside the longer ones."""

import heapq
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

LEVELS = (10, 25, 33, 75)
COVERING_LEVEL = 25

_RUN_SECONDS = 12.0
_LONGEST_GAP = 4.0  # Seconds of silence that a run may span.
_REPEAT = 0.6  # What a term is still worth each time the summary has said it.
_SAID_ALREADY = 0.25  # What is left of a run whose terms are all worn out.
_DEPENDENT_OPENING = 0.85
_OVERSHOOT = 1.1


@dataclass(frozen=True, slots=True)
class Scored:
    start: float
    end: float
    score: float  # Zero for a sentence that the deletion rules remove.
    terms: dict[str, float]
    chapter: int
    dependent: bool  # It opens with "but" or "it", so a run should not start there.

    @property
    def seconds(self) -> float:
        return max(self.end - self.start, 0.2)


def assign_levels(sentences: Sequence[Scored]) -> list[int]:
    """For each sentence, the shortest summary it is in, as a percentage of the speaking time."""
    selection = _Selection(sentences)
    for level in LEVELS:
        if level == COVERING_LEVEL:
            selection.cover_chapters(level)
        selection.fill(level)
    return selection.levels


class _Selection:
    def __init__(self, sentences: Sequence[Scored]) -> None:
        self.sentences = sentences
        self.levels = [100] * len(sentences)
        self.total = sum(sentence.seconds for sentence in sentences)
        self.used = 0.0
        self.said: Counter[str] = Counter()
        self.run_seconds = min(_RUN_SECONDS, self.total * LEVELS[0] / 200)

    def fill(self, level: int) -> None:
        """Take the best runs until the summary is long enough.

        Each one taken lowers the worth of others, so a run is valued again when it comes to the top.
        """
        budget = self.total * level / 100
        runs = [self._run(first, self.run_seconds) for first in range(len(self.sentences))]
        queue = [(-self._worth(run), run.start) for run in runs if self._free(run)]
        heapq.heapify(queue)
        while queue and self.used < budget:
            _, first = heapq.heappop(queue)
            worth, seconds = self._worth(runs[first]), self._seconds(runs[first])
            if not worth or (self.used and self.used + seconds > budget * _OVERSHOOT):
                continue
            if queue and worth < -queue[0][0]:
                heapq.heappush(queue, (-worth, first))
            else:
                self._take(runs[first], level)
        self._bridge(level, budget * _OVERSHOOT)

    def cover_chapters(self, level: int) -> None:
        """Give each chapter that has none yet its best run, shorter when there are many to fit in."""
        chapters = groupby(range(len(self.sentences)), lambda place: self.sentences[place].chapter)
        members = [list(places) for _, places in chapters]
        missing = [places for places in members if len(self._free(places)) == len(places)]
        for done, places in enumerate(missing):
            share = (self.total * level / 100 - self.used) / (len(missing) - done)
            runs = [self._run(first, min(self.run_seconds, share * 0.7)) for first in places]
            self._take(max(runs, key=self._worth), level)

    def _run(self, first: int, seconds: float) -> range:
        """The sentences from `first` that last `seconds`, or end at a chapter or a long silence."""
        sentences, last = self.sentences, first
        while sentences[last].end - sentences[first].start < seconds and self._continues(last + 1):
            last += 1
        while last > first and not sentences[last].score:
            last -= 1
        return range(first, last + 1)

    def _continues(self, place: int) -> bool:
        if place >= len(self.sentences):
            return False
        before, sentence = self.sentences[place - 1], self.sentences[place]
        return sentence.chapter == before.chapter and sentence.start - before.end <= _LONGEST_GAP

    def _worth(self, run: range) -> float:
        """The mean score of what a run adds, less for terms that the summary already has."""
        added = [self.sentences[place] for place in self._free(run)]
        if not added or not self.sentences[run.start].score:
            return 0.0
        seconds = sum(sentence.seconds for sentence in added)
        worth = sum(sentence.score * sentence.seconds for sentence in added) / seconds
        terms = {term: weight for sentence in added for term, weight in sentence.terms.items()}
        fresh = sum(weight * _REPEAT ** self.said[term] for term, weight in terms.items())
        worth *= _SAID_ALREADY + (1 - _SAID_ALREADY) * fresh / (sum(terms.values()) or 1)
        if run.start == 0 or self.levels[run.start - 1] == 100:
            worth *= _DEPENDENT_OPENING if self.sentences[run.start].dependent else 1
            worth *= min(
                (self.sentences[run[-1]].end - self.sentences[run.start].start + 1) / self.run_seconds, 1
            )
        return worth

    def _bridge(self, level: int, limit: float) -> None:
        """Keep a brief sentence between two chosen ones: skipping it would sound like a fault."""
        for place in range(1, len(self.sentences) - 1):
            before, after = self.sentences[place - 1], self.sentences[place + 1]
            between = max(self.levels[place - 1], self.levels[place + 1]) < 100
            if between and after.start - before.end <= 2.5 and self.used < limit:
                self._take(range(place, place + 1), level)

    def _free(self, places: Sequence[int]) -> list[int]:
        return [place for place in places if self.levels[place] == 100]

    def _seconds(self, run: range) -> float:
        return sum(self.sentences[place].seconds for place in self._free(run))

    def _take(self, run: range, level: int) -> None:
        self.used += self._seconds(run)
        for place in self._free(run):
            self.levels[place] = level
            self.said.update(self.sentences[place].terms.keys())
