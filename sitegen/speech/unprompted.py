"""Taking back what removed slides put into a transcript.

Recognition knows every slide, so that a new removal recognises nothing again. A word that is only on a
removed slide may therefore stay only if the sound alone supports it, or it is an ordinary word.
"""

from collections.abc import Callable, Iterator, Sequence, Set
from dataclasses import replace

import regex

from sitegen.model import Word
from sitegen.speech.recognition import Recognition
from sitegen.speech.spelling import letters
from sitegen.text.words import content_stems, zipf

# A first pass's confidence is measured without the prompt.
SUPPORTED = 0.01
# A Zipf frequency. A prompt only chooses among sound-alikes, and an ordinary one tells nothing.
ORDINARY = 3.0
_LETTERS = regex.compile(r"(?s)\w.*\w|\w")


def without_prompted(
    words: Sequence[Word], recognition: Recognition, removed: Set[str], is_published: Callable[[Word], bool]
) -> tuple[Word, ...]:
    """`removed` are stems. A term gives way to what was first heard there, or else to an ellipsis."""
    first_pass, language = recognition.words, recognition.language
    for passage in recognition.passages:
        removed -= _supported(passage[0].words, is_published, language)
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


def _supported(words: Sequence[Word], is_published: Callable[[Word], bool], language: str) -> set[str]:
    """Once a passage holds a word, Whisper is sure of it the next time, so only the first time counts."""
    at_first: dict[str, float] = {}
    supported = set()
    for word in words:
        is_ordinary = word.text.islower() and zipf(letters(word.text), language) >= ORDINARY
        for stem in content_stems(word.text, language):
            confidence = min(at_first.setdefault(stem, word.confidence), word.confidence)
            if (confidence >= SUPPORTED or is_ordinary) and is_published(word):
                supported.add(stem)
    return supported
