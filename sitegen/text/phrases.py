"""Content words and noun phrases, from which terms, titles and key phrases are chosen."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sitegen.text.lexicon import lexicon
from sitegen.text.tagger import Tag, Token, tag
from sitegen.text.words import stem, tokens

NOUNS = (Tag.NOUN, Tag.NAME)
CONTENT = (*NOUNS, Tag.ADJECTIVE)


class Phrase(NamedTuple):
    text: str  # As written.
    start: int  # Character offsets in the text it came from.
    end: int
    words: tuple[Token, ...]
    stems: tuple[str, ...]  # The same for every inflection of the phrase.


def content_words(text: str, language: str) -> list[Token]:
    """The nouns, names and adjectives of a sentence."""
    return [token for token in tag(text, language) if token.tag in CONTENT]


def noun_phrases(text: str, language: str) -> list[Phrase]:
    """The longest runs of adjectives and nouns that end in a noun, in order, without articles.

    In Spanish, adjectives follow their noun and may end a phrase.
    """
    phrases = []
    for run in _runs(text, tag(text, language)):
        while run and run[-1].tag not in NOUNS and (not lexicon(language).noun_first or len(run) == 1):
            run.pop()
        if run:
            phrases.append(phrase(text, run, language))
    return phrases


def head_place(language: str) -> int:
    """Which word of a noun phrase is its noun: the first in "banco central", the last in "central bank"."""
    return 0 if lexicon(language).noun_first else -1


def phrase(text: str, words: Sequence[Token], language: str) -> Phrase:
    """The phrase made of neighbouring `words` of `text`."""
    start, end = words[0].start, words[-1].end
    stems = tuple(stem(word, language) for word in tokens(text[start:end], language))
    return Phrase(text[start:end], start, end, tuple(words), stems)


def _runs(text: str, words: Sequence[Token]) -> Iterator[list[Token]]:
    run: list[Token] = []
    for word in words:
        if run and (word.tag not in CONTENT or text[run[-1].end : word.start].strip(" ")):
            yield run
            run = []
        if word.tag in CONTENT:
            run.append(word)
    yield run
