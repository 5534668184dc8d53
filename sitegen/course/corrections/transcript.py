"""A transcript with the author's words and speakers."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from sitegen.course.corrections.anchors import Placed, Script, text_of
from sitegen.course.corrections.file import SPEAKER, WORDS, Correction, of_kind
from sitegen.model import Sentence, Word
from sitegen.text.sentences import words_of


class Piece(NamedTuple):
    """What stands for `script.words[first:last]`: a word as it was heard, or a correction's words."""

    first: int
    last: int
    words: tuple[Word, ...]
    placed: Placed | None = None


@dataclass(frozen=True)
class CorrectedTranscript:
    """A correction that no longer fits still takes the place of what is now heard at its time.

    So words that the author removed never come back because a recogniser spells them differently.
    """

    script: Script
    corrections: tuple[Correction, ...]

    @cached_property
    def placed(self) -> list[Placed]:
        """In order and apart. Of two that overlap, the later gets the words that are left."""
        found = sorted(
            map(self.script.place, of_kind(self.corrections, WORDS)), key=lambda p: (p.first, -p.last)
        )
        apart, taken = [], 0
        for each in found:
            if each.first < taken:
                each = Placed(each.correction, taken, max(taken, each.last), fits=False)
            apart.append(each)
            taken = each.last
        return apart

    @cached_property
    def by_sentence(self) -> dict[int, list[Placed]]:
        touching = defaultdict(list)
        for each in self.placed:
            if each.first < each.last:
                first, last = map(self.script.sentence_of, (each.first, each.last - 1))
                for number in range(first, last + 1):
                    touching[number].append(each)
        return dict(touching)

    def pieces(self, sentence: int) -> list[Piece]:
        words = self.script.words
        at, end = self.script.openings[sentence : sentence + 2]
        pieces = []
        for each in self.by_sentence.get(sentence, ()):
            pieces += [Piece(n, n + 1, (words[n],)) for n in range(at, each.first)]
            if each.first >= at:  # One that runs over two sentences goes into the first.
                new = timed(each.correction.text, words[each.first : each.last])
                pieces.append(Piece(each.first, each.last, new, each))
            at = each.last
        return pieces + [Piece(n, n + 1, (words[n],)) for n in range(at, end)]

    def _corrected(self, number: int) -> Sentence:
        placed, last = self.by_sentence[number], self.script.last_corrected.get(number)
        if last and last[0] == placed:
            return last[1]
        words = tuple(word for piece in self.pieces(number) for word in piece.words)
        sentence = replace(self.script.sentences[number], words=words)
        self.script.last_corrected[number] = placed, sentence
        return sentence

    @cached_property
    def numbered(self) -> dict[int, Sentence]:
        """By their places in the script. One with no words left is gone."""
        sentences, opens = {}, False
        for number, sentence in enumerate(self.script.sentences):
            opens |= sentence.opens_paragraph
            if number in self.by_sentence:
                sentence = self._corrected(number)
                if not sentence.words:
                    continue
            if opens != sentence.opens_paragraph:
                sentence = replace(sentence, opens_paragraph=True)
            sentences[number], opens = sentence, False
        return dict(zip(sentences, with_speakers(list(sentences.values()), self.corrections), strict=True))

    @property
    def sentences(self) -> tuple[Sentence, ...]:
        return tuple(self.numbered.values())

    @property
    def changes(self) -> list[tuple[str, str]]:
        """Words as they were heard, and what they became."""
        return [(text_of(self.script.words[p.first : p.last]), p.correction.text) for p in self.placed]

    @property
    def misfits(self) -> list[Correction]:
        unheard = [
            turn for turn, places in _turns(self.script.sentences, self.corrections).items() if not places
        ]
        return [each.correction for each in self.placed if not each.fits] + unheard


def timed(text: str, replaced: Sequence[Word]) -> tuple[Word, ...]:
    """New words in the time of the old, one for one if they are as many."""
    words = words_of(text, replaced[0].start, replaced[-1].end)
    if len(words) == len(replaced):
        words = [Word(old.start, old.end, new.text) for old, new in zip(replaced, words, strict=True)]
    if words:
        space = " " if replaced[0].text[:1].isspace() else ""
        words[0] = replace(words[0], text=space + words[0].text.lstrip())
    return tuple(words)


def _turns(sentences: Sequence[Sentence], corrections: Iterable[Correction]) -> dict[Correction, range]:
    """The sentences that each speaker line is about: those whose middles are in its stretch."""
    if not (turns := of_kind(corrections, SPEAKER)):
        return {}
    middles = [(sentence.start + sentence.end) / 2 for sentence in sentences]
    return {turn: range(bisect_left(middles, turn.start), bisect_right(middles, turn.end)) for turn in turns}


def with_speakers(sentences: Sequence[Sentence], corrections: Iterable[Correction]) -> tuple[Sentence, ...]:
    named = list(sentences)
    turns = _turns(sentences, corrections)
    for turn, places in turns.items():
        for at in places:
            named[at] = replace(named[at], speaker=turn.text)
    for at in (edge for places in turns.values() for edge in (places.start, places.stop)):
        if 0 < at < len(named) and named[at].speaker != named[at - 1].speaker:
            named[at] = replace(named[at], opens_paragraph=True)
    return tuple(named)
