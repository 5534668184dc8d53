"""Mending a doubtful word whose letters were taken for others of like shape."""

import re
from collections.abc import Iterator

from sitegen.text.words import zipf

# What Tesseract reads, and what is often there.
_LOOKALIKES = {
    "rn": ["m"],
    "ii": ["ü", "u"],
    "i": ["l", "t"],
    "l": ["i", "t"],
    "t": ["l", "i"],
    "I": ["l"],
    "1": ["l", "i"],
    "q": ["g"],
    "c": ["e", "o"],
    "e": ["c", "o"],
    "o": ["e", "a"],
    "a": ["o", "e"],
    "v": ["y"],
    "n": ["h"],
    "O": ["D"],
}


def mend(text: str, language: str) -> str:
    """Correct an unknown word if swapping one or two look-alike letters makes it a well-known one."""

    def mended(match: re.Match[str]) -> str:
        word = match[0]
        if word[1:].isupper() or zipf(word, language) > 1.5:
            return word
        near = set(_variants(word))
        far = {twice for once in near for twice in _variants(once)} if 8 <= len(word) <= 14 else set()
        for candidates in (near, far):
            best = max(sorted(candidates), key=lambda candidate: zipf(candidate, language), default=word)
            if zipf(best, language) >= 3:
                return best
        return word

    return re.sub(r"\w{5,}", mended, text)


def _variants(word: str) -> Iterator[str]:
    for read, meant in _LOOKALIKES.items():
        for match in re.finditer(read, word):
            yield from (word[: match.start()] + letters + word[match.end() :] for letters in meant)
