"""Choosing among Vosk's alternatives for an utterance, by the terms that they hold."""

from collections.abc import Iterable, Iterator, Sequence

from sitegen.model import Word
from sitegen.speech.recognition import Passage
from sitegen.speech.rule import rescore
from sitegen.speech.spelling import joined, letters, runs
from sitegen.speech.terms import Term
from sitegen.text.words import stem


def best_alternatives(
    passages: Iterable[Passage], terms: Sequence[Term], language: str, alpha: float
) -> Iterator[Word]:
    by_stem = {stem(letters(term.text), language): term for term in terms}

    def keywords(words: Sequence[Word]) -> float:
        return sum(
            term.weight_at((words[first].start, words[last - 1].end))
            for first, last in runs(words, language)
            if (term := by_stem.get(stem(letters(joined(words[first:last])), language)))
        )

    for rivals in passages:
        chances = rescore([each.score for each in rivals], [keywords(each.words) for each in rivals], alpha)
        yield from rivals[chances.index(max(chances))].words
