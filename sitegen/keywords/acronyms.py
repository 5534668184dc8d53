"""Pair acronyms with what they stand for."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

import regex

from sitegen.keywords.candidates import Candidate
from sitegen.keywords.lines import Mention
from sitegen.text.lexicon import any_of, everywhere
from sitegen.text.tagger import Tag
from sitegen.text.words import is_stop_word, tokens

_ACRONYM = regex.compile(r"(\p{Lu}{2,6}|\p{Lu}\p{Ll}\p{Lu}{2,4})s?")  # "GANs", "ReLU"
_INTRODUCES = regex.compile(rf"(?i)(?:[(（]|, {any_of(everywhere().abbreviating)})\s*$")
_REACH = 4  # Words that may come between the two: "a CNN, which stands for ...".


def letters(text: str) -> str:
    """An acronym's capitals in lower case, or nothing when the text is not one."""
    return "".join(filter(str.isupper, found[1])).casefold() if (found := _ACRONYM.fullmatch(text)) else ""


def initials(text: str, language: str) -> set[str]:
    """The acronyms a phrase could have, with and without its small words."""
    words = tokens(text, language)
    kept = [word for word in words if not is_stop_word(word, language)]
    if len(kept) < 2 or any(map(letters, words)):
        return set()
    return {"".join(word[0] for word in chosen).casefold() for chosen in (words, kept)}


def find_acronyms(candidates: Mapping[str, Candidate], language: str) -> dict[str, Mention]:
    """Each acronym's key, and a place where it is spelled out.

    The two must be said together, unless the acronym is long and just one repeated phrase fits it.
    """
    fitting = defaultdict(list)
    for candidate in candidates.values():
        if len(candidate.alone) > 1:
            for short in initials(candidate.example.text, language):
                fitting[short].append(candidate.example)
    pairs = {}
    for key, candidate in candidates.items():
        short_forms = [mention for mention in candidate.mentions if letters(mention.text)]
        if len(short_forms) * 2 <= len(candidate.mentions):
            continue
        beside = [found for mention in short_forms for found in _spelled_beside(mention, language)]
        short = letters(short_forms[0].text)
        if beside:
            counts = Counter(mention.keys for mention in beside)
            pairs[key] = max(beside, key=lambda mention: counts[mention.keys])
        elif len(short) > 2 and len(fitting[short]) == 1:
            pairs[key] = fitting[short][0]
    return pairs


def _spelled_beside(acronym: Mention, language: str) -> Iterator[Mention]:
    line, short = acronym.line, letters(acronym.text)
    reach = _REACH if len(short) > 2 else 2
    for first in range(max(acronym.first - reach - 2 * len(short), 0), acronym.end + reach + 1):
        for end in range(first + 1, min(first + 2 * len(short), len(line.words)) + 1):
            if end > first + 1 and not line.joins(end - 1):
                break
            found = Mention(line, first, end)
            if end < acronym.first - reach or Tag.OTHER in (found.words[0].tag, found.words[-1].tag):
                continue
            if short in initials(found.text, language) or _is_contracted(found, acronym):
                yield found


def _is_contracted(word: Mention, acronym: Mention) -> bool:
    """One long word that is expressly given its short form: "Adenosintriphosphat, kurz ATP"."""
    introduced = _INTRODUCES.fullmatch(word.line.text[word.words[-1].end : acronym.words[0].start].lstrip())
    spelled = regex.match(".*".join(letters(acronym.text)), word.text.casefold())
    return len(word.words) == 1 and len(word.text) > 9 and bool(introduced and spelled)
