"""Choosing a title for each chapter, no two alike."""

import heapq
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from sitegen.chapters.headings import heading_stems
from sitegen.chapters.material import Material
from sitegen.chapters.titles.options import Option, fluency, option_features, title_options
from sitegen.chapters.titles.words import ChapterWords, chapter_words, word_chances
from sitegen.chapters.weights import TitleWeights
from sitegen.chapters.wording import capitalised
from sitegen.model import Span

_WORN = 0.85
_ALTERNATIVES = 4


class Choice(NamedTuple):
    title: str
    alternatives: tuple[str, ...]


def choose_titles(
    material: Material,
    spans: Sequence[Span],
    weights: TitleWeights,
    given: Mapping[int, str] | None = None,
    taken: Sequence[str] = (),
    fewest_uses: int = 1,
) -> list[Choice]:
    """`given` are the titles already settled, by position. A span with nothing to name it by gets ""."""
    ranked = [rank_options(material, words, weights) for words in chapter_words(material, spans)]
    ranked = [[offer for offer in offers if not offer[1].is_rarer_than(fewest_uses)] for offers in ranked]
    language = material.transcript.language
    titles = assign_titles(ranked, language, given or {}, taken)
    return [
        Choice(title, _runners_up(offers, [*titles, *taken], language))
        for title, offers in zip(titles, ranked, strict=True)
    ]


def rank_options(
    material: Material, words: ChapterWords, weights: TitleWeights
) -> list[tuple[float, Option]]:
    chances = word_chances(words, weights)
    if not (options := title_options(material, words, chances)):
        return []
    language = material.transcript.language
    overlaps = weights.phrases.chance(option_features(options, words, chances, language))
    return [
        (overlap * fluency(option, language), option)
        for overlap, option in zip(overlaps, options, strict=True)
    ]


def assign_titles(
    ranked: Sequence[Sequence[tuple[float, Option]]],
    language: str,
    given: Mapping[int, str],
    taken: Iterable[str],
) -> list[str]:
    """A title goes to the chapter it suits best. Titles that differ only in form or order are the same."""
    titles = dict(given)
    used = {heading_stems(title, language) for title in (*taken, *titles.values())}
    words = Counter(word for key in used for word in key)
    offers = [
        (-score, at, option.text, score) for at, options in enumerate(ranked) for score, option in options
    ]
    heapq.heapify(offers)
    while offers:
        rank, at, text, score = heapq.heappop(offers)
        key = heading_stems(text, language)
        if at in titles or key in used:
            continue
        # A word that is already in several titles no longer tells chapters apart.
        worth = score * _WORN ** (sum(max(words[word] - 1, 0) for word in key) / max(len(key), 1))
        if worth < -rank:
            heapq.heappush(offers, (-worth, at, text, score))
        else:
            titles[at] = capitalised(text)
            used.add(key)
            words.update(key)
    return [titles.get(at, "") for at in range(len(ranked))]


def _runners_up(
    offers: Sequence[tuple[float, Option]], taken: Iterable[str], language: str
) -> tuple[str, ...]:
    """The best offers that differ from each other and from every title in use."""
    used = {heading_stems(title, language) for title in taken}
    others: dict[frozenset[str], str] = {}
    for _, option in sorted(offers, key=lambda offer: -offer[0]):
        if (key := heading_stems(option.text, language)) not in used:
            others.setdefault(key, capitalised(option.text))
    return tuple(others.values())[:_ALTERNATIVES]
