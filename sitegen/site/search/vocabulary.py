"""The words of the index, and which of them stand for each other.

`split` and `search_key` must agree with `split` and `fold` in search-text.js, which reads the query.
"""

import unicodedata
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import groupby, islice

import regex

from sitegen.text.lexicon import irregular_singulars, lexicon
from sitegen.text.words import is_stop_word, spelt_numbers, stem

# In scripts without spaces each character is a word, and a longer one is found as a phrase.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ーｰ"
_LETTER = rf"[^\P{{L}}{_UNSPACED}]"
_WORD = regex.compile(
    rf"[{_UNSPACED}][\p{{M}}ﾞﾟ]*|\p{{N}}+|[A-Za-z]+(?:\+\+|#)(?![A-Za-z+#])|{_LETTER}(?:{_LETTER}|\p{{M}})*"
)
# Accents, Arabic vowel signs and the Hindi nukta, all of which writers leave out at will.
_OPTIONAL_MARKS = regex.compile("[\u0300-\u036f\u064b-\u0652\u093c]")
_SAME_LETTERS = str.maketrans({"ß": "ss", "ς": "σ", "\u0901": "\u0902", " ": ""})
_BETWEEN_INITIALS = regex.compile(r"\.?[ -]?")
_LONGEST_NUMBER = 6  # In words.
_LISTED_WORDS, _EVERYDAY_WORDS = 80_000, 3_000


def split(text: str) -> list[regex.Match[str]]:
    return list(_WORD.finditer(text))


@lru_cache(maxsize=100_000)
def search_key(word: str) -> str:
    """A word without case, accents and the other marks that a student may not type."""
    if word.isascii():
        return word.lower()
    bare = _OPTIONAL_MARKS.sub("", unicodedata.normalize("NFKD", word).lower())
    return unicodedata.normalize("NFC", bare.translate(_SAME_LETTERS))


@lru_cache(maxsize=100_000)
def entry(word: str, language: str) -> str:
    """A word's family, a space, and the word; a stop word is followed by "!". Families sort together."""
    folded = search_key(word)
    if number := _numbers(language).get((folded,)):
        family = number
    elif len(folded) < 2:
        family = folded
    else:
        singular = irregular_singulars(language).get(folded, word)
        family = search_key(stem(singular, "" if language == "ja" else language))
    # A stop word's stem may be a real word's too: "even" and "evening", "on" and "ones".
    stop = not folded.isdecimal() and is_stop_word(word, language)
    return f"{number or folded} {folded}!" if stop else f"{family} {folded}"


def entries(text: str, language: str) -> Iterator[tuple[str, ...]]:
    """What finds each word of a text: itself, and the acronym or number that it helps to spell."""
    words = split(text)
    spelt = dict(_acronyms(words)) | dict(_spelt_numbers([search_key(word[0]) for word in words], language))
    for at, word in enumerate(words):
        own = entry(word[0], language)
        yield (own, entry(spelt[at], language)) if at in spelt else (own,)


@lru_cache(maxsize=100_000)
def other_forms(family: str, language: str) -> tuple[str, ...]:
    """The entries that a student may type for a family, whether or not the lecture uses them."""
    listed = _alphabetical(language)
    start = family[:-1] if len(family) > 4 else family  # A stem's last letter may be its own: "queri".
    first, end = bisect_left(listed, (start,)), bisect_left(listed, (start + "\uffff",))
    near = listed[first:end] if len(family) > 2 else []
    regular = [entry(word, language) for _, word in near if _WORD.fullmatch(word)]
    irregular = _irregular_forms(language).get(family, [])
    return (*(form for form in regular if form.startswith(f"{family} ")), *irregular)


@cache
def everyday_words(language: str) -> str:
    """An entry a line for words so common that, where the course lacks them, they are still no typos."""
    common = _by_frequency(language)[:_EVERYDAY_WORDS]
    return "\n".join(entry(word, language) for word in common if _WORD.fullmatch(word))


def _acronyms(words: Sequence[regex.Match[str]]) -> Iterator[tuple[int, str]]:
    letters = [
        at
        for at, word in enumerate(words)
        if len(word[0]) == 1
        and word[0].lower() != word[0].upper()
        and not word.string.endswith(("'", "’"), 0, word.start())
    ]
    runs: list[list[int]] = []
    for at in letters:
        word, before = words[at], words[at - 1]
        follows = runs and runs[-1][-1] == at - 1
        if follows and _BETWEEN_INITIALS.fullmatch(word.string, before.end(), word.start()):
            runs[-1].append(at)
        else:
            runs.append([at])
    for run in runs:
        for capital, group in groupby(run, key=lambda at: words[at][0].isupper()):
            places = list(group)
            if len(places) >= (2 if capital else 3):
                acronym = "".join(words[at][0] for at in places)
                yield from ((at, acronym) for at in places)


def _spelt_numbers(words: Sequence[str], language: str) -> Iterator[tuple[int, str]]:
    numbers, at = _numbers(language), 0
    while at < len(words):
        size = 1
        if (words[at],) in numbers or tuple(words[at : at + 2]) in numbers:
            sizes = range(min(_LONGEST_NUMBER, len(words) - at), 1, -1)
            size = next((size for size in sizes if tuple(words[at : at + size]) in numbers), 1)
        if size > 1:
            yield from ((place, numbers[tuple(words[at : at + size])]) for place in range(at, at + size))
        at += size


@cache
def _numbers(language: str) -> dict[tuple[str, ...], str]:
    numbers = {}
    wanted = (*range(1000), *range(1000, 10_001, 1000), 100_000, 1_000_000)
    for number, spelt in spelt_numbers(language, wanted).items():
        spellings = [spelt]
        if language == "en" and number >= 100:
            if number < 1000:
                spellings.append(spelt.replace("hundred ", "hundred and "))
            spellings += [spelling.removeprefix("one ") for spelling in spellings]
        for spelling in spellings:
            numbers[tuple(search_key(word[0]) for word in split(spelling))] = str(number)
    return numbers


@cache
def _by_frequency(language: str) -> list[str]:
    import wordfreq

    if lexicon(language).unspaced or language not in wordfreq.available_languages():
        return []
    return list(islice(wordfreq.iter_wordlist(language), _LISTED_WORDS))


@cache
def _alphabetical(language: str) -> list[tuple[str, str]]:
    return sorted((word if word.isascii() else search_key(word), word) for word in _by_frequency(language))


@cache
def _irregular_forms(language: str) -> dict[str, list[str]]:
    families: dict[str, list[str]] = defaultdict(list)
    for plural, singular in irregular_singulars(language).items():
        forms = [entry(plural, language), entry(singular, language)]
        families[forms[0].partition(" ")[0]] += forms
    # The browser tries neighbouring words of the query joined, so "twenty three" finds this.
    for words, number in _numbers(language).items():
        spelt = f"{number} {''.join(words)}" if len(words) > 1 else entry(words[0], language)
        families[number] += [f"{number} {number}", spelt]
    return families
