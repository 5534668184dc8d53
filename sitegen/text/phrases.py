"""Content words and noun phrases, from which terms, titles and key phrases are chosen."""

from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from sitegen.text.lexicon import lexicon
from sitegen.text.tagger import Tag, Token, tag

NOUNS = (Tag.NOUN, Tag.NAME)
CONTENT = (*NOUNS, Tag.ADJECTIVE)


def content_words(text: str, language: str) -> list[Token]:
    """The nouns, names and adjectives of a sentence."""
    return [token for token in tag(text, language) if token.tag in CONTENT]


class Stretch(NamedTuple):
    """The words of a noun phrase, from `first` up to `end`."""

    first: int
    end: int
    whole: bool  # Whether no noun or adjective next to it makes it part of a longer phrase.


def find_phrases(
    text: str,
    words: Sequence[Token],
    language: str,
    *,
    longest: int,
    barred: Container[int] = (),
    participles: Container[int] = (),
    links: Container[str] = (),
) -> Iterator[Stretch]:
    """Every run of adjectives and nouns that has a noun as its head, those inside longer runs included.

    No phrase holds a word at one of the `barred` places. Verbs at the places in `participles` count as
    adjectives, and those in -ing as nouns too. A phrase may hold one of `links` after a noun.
    """
    content = {at for at, word in enumerate(words) if word.tag in CONTENT and at not in barred}
    noun_first = lexicon(language).noun_first
    for first in range(len(words)):
        if first not in content and first not in participles:
            continue
        opens = not (first - 1 in content and adjoins(text, words, first))
        linked = False
        for last in range(first, min(first + longest, len(words))):
            if last > first and not adjoins(text, words, last):
                break
            if not linked and words[last].text.lower() in links and words[last - 1].tag in NOUNS:
                linked = True
                continue
            if last not in content and last not in participles:
                break
            head = first if noun_first else last
            if words[head].tag in NOUNS or (head in participles and words[head].text.lower().endswith("ing")):
                closes = not (last + 1 in content and adjoins(text, words, last + 1))
                yield Stretch(first, last + 1, opens and closes)


def longest_phrases(text: str, language: str) -> list[str]:
    """The noun phrases that are inside no other, in order and as written."""
    words = tag(text, language)
    found = find_phrases(text, words, language, longest=len(words))
    phrases, covered = [], 0
    for first, end, _ in sorted(found, key=lambda stretch: (stretch.first, -stretch.end)):
        if first >= covered:
            phrases.append(text[words[first].start : words[end - 1].end])
            covered = end
    return phrases


def adjoins(text: str, words: Sequence[Token], at: int) -> bool:
    """Whether nothing but space comes between a word and the one before it."""
    return 0 < at < len(words) and not text[words[at - 1].end : words[at].start].strip()


def head_place(language: str) -> int:
    """Which word of a noun phrase is its noun: the first in "banco central", the last in "central bank"."""
    return 0 if lexicon(language).noun_first else -1
