"""A language's lists for the index, made ready for matching."""

from dataclasses import dataclass
from functools import cache

import regex

from sitegen.keywords.forms import term_key
from sitegen.text.lexicon import Words, lexicon


@dataclass(frozen=True, slots=True)
class Wording:
    """`lexicon.Index`, with all words but `links` and `articles` as `term_key`s."""

    links: frozenset[str]
    articles: frozenset[str]
    qualifiers: frozenset[str]
    doubtful: frozenset[str]
    endings: frozenset[str]
    general: frozenset[str]
    defined_before: regex.Pattern[str]
    defined_after: regex.Pattern[str]
    announces: regex.Pattern[str]


@cache
def wording(language: str) -> Wording:
    lists = lexicon(language).index

    def keys(words: Words) -> frozenset[str]:
        return frozenset(term_key(word, language) for word in words)

    return Wording(
        lists.links,
        lists.articles,
        keys(lists.qualifiers),
        keys(lists.doubtful),
        keys(lists.endings),
        keys(lists.general),
        regex.compile(lists.defined_before, regex.IGNORECASE),
        regex.compile(lists.defined_after, regex.IGNORECASE),
        regex.compile(lists.announces, regex.IGNORECASE),
    )
