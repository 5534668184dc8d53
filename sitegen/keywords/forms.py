"""Which spellings are one term."""

from functools import cache, lru_cache

import regex
from msgspec.structs import replace

from sitegen.text.lexicon import Index, Words, irregular_singulars, lexicon
from sitegen.text.words import fold, lemma, stem, tokens, zipf

_BRITISH = regex.compile(r"(?<=\w{4})is(?=(?:ation|er|ed|ing)$)")
_PLURAL_ACRONYM = regex.compile(r"\w\p{Lu}s$")  # "GANs", "ReLUs"


@lru_cache(maxsize=200_000)
def term_key(term: str, language: str) -> str:
    """The same for "data sets", "Dataset" and "data-set". A phrase's key is its words' keys joined."""
    if lexicon(language).unspaced:
        return "".join(tokens(fold(term), language)).replace("ー", "")
    words = tokens(term, language)
    if language == "en":
        return "".join(_BRITISH.sub("iz", _english_singular(word)) for word in words)
    return "".join(stem(lemma(word, language), language) for word in words)


@cache
def keyed_lists(language: str) -> Index:
    """A language's lists for the index, with those that count against a phrase as `term_key`s."""
    lists = lexicon(language).index
    keyed = {
        name: Words(term_key(word, language) for word in getattr(lists, name))
        for name in ("qualifiers", "doubtful", "endings", "general")
    }
    return replace(lists, **keyed)


def _english_singular(written: str) -> str:
    """Only the number changes: a stemmer would make one term of "generator" and "generation"."""
    word = fold(written).removesuffix("'s")
    if singular := irregular_singulars("en").get(word):
        return singular
    if _PLURAL_ACRONYM.search(written):
        return word[:-1]
    if len(word) < 4 or not word.endswith("s") or word.endswith("ss"):
        return word
    if word.endswith(("us", "is")):  # "gpus" and "menus", but not "corpus" or "basis".
        return word[:-1] if zipf(word[:-1], "en") > zipf(word, "en") else word
    if written.isupper() and not any(vowel in word for vowel in "aeiou"):
        return word  # HTTPS is not more than one HTTP.
    base = lemma(word, "en").casefold()
    return word[:-1] if base == word and zipf(word, "en") < 3 else base
