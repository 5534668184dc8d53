"""The author's say over a transcript: replacements and speakers' names."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate

import regex

from sitegen.model import Cue, Sentence, Word
from sitegen.text.breaks import UNSPACED
from sitegen.text.sentences import words_of
from sitegen.text.words import is_stop_word

PARTICIPANT = "Participant"
DOUBTFUL_BELOW = 0.5

_LETTER = rf"[^\W{UNSPACED}]"
_UNIT = regex.compile(rf"{_LETTER}+|\w")
_PUNCTUATION = regex.compile(r"^\W+|[^\w+#]+$")


def apply_replacements(
    sentences: Sequence[Sentence], replacements: Mapping[str, str]
) -> tuple[Sentence, ...]:
    """Replace whole words and phrases, in any letter case, the longest first and each place once."""
    wrong = sorted(filter(str.strip, replacements), key=len, reverse=True)
    if not wrong:
        return tuple(sentences)
    pattern = regex.compile("|".join(f"({_whole(phrase)})" for phrase in wrong), regex.IGNORECASE)
    right = [replacements[phrase] for phrase in wrong]
    corrected, opens_paragraph = [], False
    for sentence in sentences:
        words = list(sentence.words)
        for match in reversed(list(pattern.finditer("".join(word.text for word in words)))):
            text = right[(match.lastindex or 1) - 1]
            opens = not match.string[: match.start()].strip()
            if opens and match[0][0].isupper() and text.islower():
                text = text[0].upper() + text[1:]
            _substitute(words, *match.span(), text)
        opens_paragraph |= sentence.opens_paragraph
        if words:
            corrected.append(Sentence(tuple(words), sentence.speaker, opens_paragraph))
            opens_paragraph = False
    return tuple(corrected)


def _whole(phrase: str) -> str:
    phrase = phrase.strip()
    body = r"\s+".join(regex.sub("['’]", "['’]", regex.escape(part)) for part in phrase.split())
    # An apostrophe starts a word in "l'arbre", but not in "don't" or "we'll".
    elision = "['’]?" if len(phrase) < 3 else ""
    before = rf"(?<!{_LETTER}{elision})" if regex.match(_LETTER, phrase[0]) else ""
    after = rf"(?!{_LETTER}|[+#]|['’]t\b)" if regex.match(_LETTER, phrase[-1]) else ""
    return before + body + after


def _substitute(words: list[Word], begin: int, end: int, text: str) -> None:
    edges = list(accumulate((len(word.text) for word in words), initial=0))
    first, last = bisect_right(edges, begin) - 1, bisect_right(edges, end - 1) - 1
    head, tail = words[first].text[: begin - edges[first]], words[last].text[end - edges[last] :]
    pieces = words_of(head + text + tail, words[first].start, words[last].end)
    if pieces:
        space = " " if head[:1].isspace() else ""
        pieces[0] = replace(pieces[0], text=space + pieces[0].text.lstrip())
    if not text and not _UNIT.search(head + tail):
        # A deleted word takes its punctuation with it, unless that ends the sentence.
        pieces = []
        if first and last == len(words) - 1:
            words[first - 1] = replace(words[first - 1], text=words[first - 1].text.rstrip(",、") + tail)
    words[first : last + 1] = pieces


def name_speakers(cues: Sequence[Cue], names: Mapping[str, str], main: str) -> tuple[Cue, ...]:
    """Keep the main speaker's name and those the author gives; everyone else is a participant.

    `main` is the lecture's speaker, if the author says. Where no label matches it, whoever talks
    longest is taken for that person.
    """
    talk: dict[str, float] = defaultdict(float)
    for cue in cues:
        talk[cue.speaker] += cue.end - cue.start
    given = {label.casefold(): name for label, name in names.items()}
    if len(talk) < 2:
        return tuple(replace(cue, speaker=given.get(cue.speaker.casefold(), "")) for cue in cues)
    mains = [
        label for label in talk if main and main.casefold() == given.get(label.casefold(), label).casefold()
    ]
    mains = mains or [max(talk, key=talk.__getitem__)]

    def shown(label: str) -> str:
        if not label or label in names.values():
            return label
        return given.get(label.casefold(), (main or label) if label in mains else PARTICIPANT)

    return tuple(replace(cue, speaker=shown(cue.speaker)) for cue in cues)


def doubtful_words(sentence: Sentence, language: str) -> list[Word]:
    """The words that the recogniser was unsure of, without their punctuation."""
    bare = (
        replace(w, text=_PUNCTUATION.sub("", w.text)) for w in sentence.words if w.confidence < DOUBTFUL_BELOW
    )
    return [word for word in bare if word.text and not is_stop_word(word.text.lower(), language)]
