"""The phrases of a lecture that have the shape of a term."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import regex
from rapidfuzz import fuzz, process
from rapidfuzz.distance import Levenshtein

from sitegen.keywords.forms import keyed_lists
from sitegen.keywords.lines import KeyedLine, Mention, find_mentions
from sitegen.text.lexicon import lexicon
from sitegen.text.phrases import find_phrases
from sitegen.text.tagger import Tag
from sitegen.text.words import zipf

_MOST_WORDS = 5
_LONGEST_WORD = 40  # Characters. Longer is a hash, or a whole clause in a script without word breaks.
_MISHEARD = 85  # How alike, out of 100, a recognised word must be to count as the one on the slide.
_WORD = regex.compile(r"\p{Lo}|[\p{Lu}\p{Ll}](?:.*[\p{Lu}\p{Ll}]|\+\+|#)")


@dataclass(frozen=True, slots=True)
class Candidate:
    key: str
    mentions: Sequence[Mention]  # Wherever its words stand together.
    alone: Sequence[Mention]  # Those that are a whole noun phrase, and not part of a longer one.

    @property
    def example(self) -> Mention:
        return (self.alone or self.mentions)[0]


def find_candidates(lines: Sequence[KeyedLine], language: str) -> dict[str, Candidate]:
    alone: dict[str, list[Mention]] = defaultdict(list)
    parts = set()
    for line, qualified in product(lines, (False, True)):
        for mention, is_whole in _phrases(line, language, qualified):
            if is_whole:
                alone["".join(mention.keys)].append(mention)
            else:
                parts.add("".join(mention.keys))
    found = find_mentions(lines, alone.keys() | parts)
    said = {key for line in lines if line.slide is None for key in line.keys}
    return {
        key: Candidate(key, mentions, alone.get(key, ()))
        for key, mentions in found.items()
        if not said
        or any(mention.spoken for mention in mentions)
        or not _is_clutter(mentions, said, language)
    }


def _is_clutter(shown: Sequence[Mention], said: Collection[str], language: str) -> bool:
    """Whether words that are only ever shown are a misreading, or the menus and files of a shared screen."""
    example = shown[0]
    for key in set(example.keys).difference(said):
        near = process.extract(key, said, scorer=Levenshtein.distance, score_cutoff=1, limit=None)
        if len(key) > 3 and any(zipf(other, language) > zipf(key, language) + 1 for other, _, _ in near):
            return True  # "asic commands"
    if any(mention.line.is_title for mention in shown):
        return False
    content = [
        key for key, word in zip(example.keys, example.words, strict=True) if word.tag is not Tag.OTHER
    ]
    return not any(
        process.extractOne(key, said, scorer=fuzz.ratio, score_cutoff=_MISHEARD) for key in content
    )


def _phrases(line: KeyedLine, language: str, qualified: bool) -> Iterator[tuple[Mention, bool]]:
    """Each stretch of words that could be a term, and whether it is a whole noun phrase.

    Either those without a qualifier, or those with one: "nice hash table", but also "main memory".
    """
    lists = keyed_lists(language)
    qualifiers = {at for at, key in enumerate(line.keys) if key in lists.qualifiers}
    if qualified and not qualifiers:
        return
    barred = {at for at, word in enumerate(line.words) if not _is_word(word.text)}
    if not qualified:
        barred |= qualifiers
    for first, end, whole in find_phrases(
        line.text,
        line.words,
        language,
        longest=_MOST_WORDS,
        barred=barred,
        participles=_verbs_in_names(line, language) - barred,
        links=lists.links,
    ):
        if not qualified or (end - first > 1 and not qualifiers.isdisjoint(range(first, end))):
            yield Mention(line, first, end), whole


def _verbs_in_names(line: KeyedLine, language: str) -> set[int]:
    """A tagger sees verbs in "linked list", "max pooling" and "about merge sort"."""
    grammar, articles = lexicon(language).grammar, keyed_lists(language).articles
    found = set()
    for at, word in enumerate(line.words):
        if word.tag is Tag.VERB:
            before = Mention(line, at, at + 1).neighbours[0]
            is_named = before in grammar.before_participle or before in articles or (line.is_title and not at)
            if re.search(grammar.participle, word.text.lower()) or (language == "en" and is_named):
                found.add(at)
    return found


def _is_word(text: str) -> bool:
    """Not a symbol from a formula ("x", "w1", "zₖ"), nor a name in code ("grad_out")."""
    if len(text) > _LONGEST_WORD or "_" in text or text.count(".") > 1:
        return False
    return _WORD.search(regex.sub(r"['’]s$", "", text)) is not None
