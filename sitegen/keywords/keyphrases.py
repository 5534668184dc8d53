"""A chapter's key phrases: the likely terms that it dwells on more than the rest of the lecture does."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from sitegen.keywords.extract import outside_longer_terms, weigh_terms
from sitegen.keywords.termhood import Model
from sitegen.model import Sentence, Slide, Span
from sitegen.text.words import stem, tokens

_MOST = 3
_PLAUSIBLE = 0.3  # The least chance of being a term.
_HEADING = 2.0  # A slide's heading counts as this many mentions.
_ENOUGH = 0.25  # Merit. Better no phrase than a poor one.
_WORTHWHILE = 0.3  # Of the first phrase's merit.


@dataclass(frozen=True, slots=True)
class Topic:
    text: str
    words: tuple[str, ...]  # Their stems.
    chance: float
    uses: tuple[tuple[float, float], ...]  # Each one's time, and how much it counts.


def find_topics(
    sentences: Sequence[Sentence], slides: Sequence[Slide], language: str, model: Model | None = None
) -> tuple[Topic, ...]:
    """What could be a key phrase, wherever the chapters start."""
    lines, weighed = weigh_terms(tuple(sentences), tuple(slides), language, model)
    # A chapter may start a little after its first sentence or slide does.
    middles = {line: (said.start + said.end) / 2 for line, said in zip(lines, sentences, strict=False)}
    middles |= {
        line: (slides[line.slide].start + slides[line.slide].end) / 2
        for line in lines
        if line.slide is not None
    }
    terms = {key: term for key, term in weighed.items() if term.chance >= _PLAUSIBLE}
    own = outside_longer_terms({key: term.mentions for key, term in terms.items()})
    return tuple(
        Topic(
            term.text,
            tuple(stem(word, language) for word in tokens(term.text, language)),
            round(term.chance, 3),
            tuple(sorted({(middles[m.line], _HEADING if m.line.is_title else 1.0) for m in own[key]})),
        )
        for key, term in terms.items()
    )


def key_phrases(topics: Sequence[Topic], span: Span) -> tuple[str, ...]:
    """Up to three, best first, of which none holds another."""
    ranked = sorted(((_merit(topic, span), topic) for topic in topics), key=lambda pair: -pair[0])
    chosen: list[set[str]] = []
    phrases: list[str] = []
    for merit, topic in ranked:
        if len(phrases) == _MOST or merit < max(_ENOUGH, _WORTHWHILE * ranked[0][0]):
            break
        words = set(topic.words)
        if not any(words <= other or other <= words for other in chosen):
            chosen.append(words)
            phrases.append(topic.text)
    return tuple(phrases)


def _merit(topic: Topic, span: Span) -> float:
    """A chapter's subject is named early and runs through it. A story or an example comes and goes."""
    start, end = span
    here = [(time, weight) for time, weight in topic.uses if start <= time < end]
    if not here:
        return 0.0
    count = sum(weight for _, weight in here)
    share = count / sum(weight for _, weight in topic.uses)
    first, last = ((time - start) / (end - start) for time in (here[0][0], here[-1][0]))
    placing = math.exp((last - first) / 2 - first)
    return float(topic.chance**1.5 * math.log(count + 0.25) * share**0.3 * placing)
