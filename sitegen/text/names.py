"""Telling people's names from ordinary words, by a dictionary and a tagger."""

from functools import lru_cache

import regex

from sitegen.text.lexicon import everywhere
from sitegen.text.tagger import Tag, tag
from sitegen.text.words import fold, is_ordinary, is_stop_word

_PARTICLES = {"al", "bin", "da", "de", "del", "den", "der", "di", "dos", "du", "la", "le", "van", "von", "y"}
_NAME_WORD = regex.compile(r"(?:\p{Ll}{1,2}['’-])?[\p{Lu}\p{Lo}][\p{L}\p{M}'’-]*\.?,?")
_ACRONYM = regex.compile(r"(?V1)[[A-Z]--[AEIOUY]]+|[[A-Z]--[AEIOUYH]]{2}[AEIOU]")  # "BFS", "DNA"
_LONGEST_NAME = 5  # Words.


def is_written_as_name(text: str) -> bool:
    """A few capitalised words and nothing else: "Ada Lovelace" and "de Vries, J.", but also "Key Idea"."""
    words = [word for word in text.split() if word not in _PARTICLES]
    return 0 < len(words) <= _LONGEST_NAME and all(map(_NAME_WORD.fullmatch, words))


def is_name(text: str, language: str) -> bool:
    """Whether a text is written as a name, and holds a word that is not an ordinary one."""
    words = regex.findall(r"[\p{L}\p{M}]{2,}", text)
    return is_written_as_name(text) and any(is_name_word(word, language) for word in words)


@lru_cache(maxsize=20_000)
def is_name_word(word: str, language: str) -> bool:
    """Whether a word, in any letter case, is known as a proper name or not known at all."""
    if fold(word) in everywhere().given_names:
        return True
    if is_stop_word(word, language) or _ACRONYM.fullmatch(word):
        return False
    word = word.capitalize()
    return not is_ordinary(word, language) or any(token.tag is Tag.NAME for token in tag(word, language))
