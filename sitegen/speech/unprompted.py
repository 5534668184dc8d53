"""Taking back what removed slides put into a transcript.

Recognition knows every slide, so that a new removal recognises nothing again. A word that is only on a
removed slide may therefore stay only where the sound alone supports it.
"""

from collections.abc import Callable, Iterator, Sequence, Set
from dataclasses import replace

import regex

from sitegen.model import Word
from sitegen.text.words import content_stems

# A first pass's confidence is measured without the prompt.
SUPPORTED = 0.01
_LETTERS = regex.compile(r"(?s)\w.*\w|\w")


def without_prompted(
    words: Sequence[Word],
    first_pass: Sequence[Word],
    removed: Set[str],
    is_published: Callable[[Word], bool],
    language: str,
) -> tuple[Word, ...]:
    """`removed` are stems. A term gives way to what was first heard there, or else to an ellipsis."""
    heard = [word for word in first_pass if word.confidence >= SUPPORTED and is_published(word)]
    removed = removed - content_stems("".join(word.text for word in heard), language)
    unchanged = set(words) & set(first_pass)

    def gives_away(word: Word) -> bool:
        return bool(removed & content_stems(word.text, language)) and is_published(word)

    def as_first_heard(word: Word) -> Iterator[Word]:
        if word in unchanged or not gives_away(word):
            yield word
            return
        for first in first_pass:
            if word.start <= (first.start + first.end) / 2 <= word.end and first not in unchanged:
                yield first

    return tuple(
        replace(first, text=_LETTERS.sub("…", first.text)) if gives_away(first) else first
        for word in words
        for first in as_first_heard(word)
    )
