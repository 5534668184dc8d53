"""The spelling and capitals of a title's words."""

import re
from collections import Counter
from collections.abc import Iterable

from sitegen.text.lexicon import lexicon
from sitegen.text.words import fold, zipf


def is_vague(word: str, language: str) -> bool:
    return fold(word) in lexicon(language).titles.vague


def gerund(verb: str) -> str:
    """The -ing form of an English verb in its plain form: the commonest of the spellings it could have."""
    if verb.endswith("e") and not verb.endswith(("ee", "oe", "ye")):
        return verb[:-1] + "ing"
    return max((verb + "ing", verb + verb[-1] + "ing"), key=lambda word: zipf(word, "en"))


def usual_spelling(forms: Iterable[str]) -> str:
    """The commonest form. Sentences and headings add capitals, so a use in lower case counts for more."""
    counts = Counter(forms)
    return max(counts, key=lambda form: counts[form] * (3.5 if form[0].islower() else 1))


def capitalised(title: str) -> str:
    """With a capital first, unless the first word is spelt its own way: "pH", "fetch()", "p5.js"."""
    first = re.split(r"[\s'’,:-]", title)[0]
    is_plain = first.isalpha() and first.islower() and (len(first) > 1 or title.startswith("a "))
    return title[0].upper() + title[1:] if is_plain else title
