"""What Whisper is told before each window: the terms and noun phrases on the slides nearby.

Phrases do better than rare words alone, because everyday words are misheard too ("chrome model" for
"crop model"), and better than a slide's whole text, which is too long and too noisy.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from sitegen.model import Slide, Span
from sitegen.speech.terms import SMALL_PRINT, Term, gather_terms, prose_lines
from sitegen.text.lexicon import lexicon
from sitegen.text.phrases import longest_phrases
from sitegen.text.words import fold, is_shouted, tokens, zipf

MOST_PHRASES = 36
LONGEST_PHRASE = 4
HALF_WEIGHT_SECONDS = 40.0
EVERYDAY, WELL_KNOWN, RARE = 5.6, 3.5, 3.2  # Zipf frequencies.
BARE_TERM = 0.6  # The weight of a term by itself, beside the same term in a phrase.


def prompt_phrases(slides: Sequence[Slide], language: str) -> list[Term]:
    terms = {fold(term.text): term for term in gather_terms((), "", slides, (), language)}
    seen: dict[str, list[Term]] = defaultdict(list)
    for slide in slides:
        for phrase in _phrases(slide, set(terms), language):
            seen[fold(phrase.text)].append(phrase)
    for key, term in terms.items():
        text = term.text if term.keeps_case else _unshouted(term.text, language)
        seen.setdefault(key, [Term(text, BARE_TERM * term.weight, term.shown)])
    return [
        Term(
            sightings[0].text,
            max(each.weight for each in sightings) * (1 + 0.4 * math.log(len(sightings))),
            tuple(span for each in sightings for span in each.shown),
        )
        for sightings in seen.values()
    ]


def prompt(phrases: Sequence[Term], span: Span, language: str) -> str:
    """The prompt for a window. The weightiest phrases come last, as a long prompt loses its start."""
    chosen: list[str] = []
    covered: set[str] = set()
    for phrase in sorted(
        phrases, key=lambda each: -each.weight / (HALF_WEIGHT_SECONDS + each.distance(span))
    ):
        words = set(map(fold, tokens(phrase.text, language)))
        if not words <= covered:
            chosen.append(phrase.text)
            covered |= words
        if len(chosen) == MOST_PHRASES:
            break
    return ", ".join(reversed(chosen)) + "." if chosen else ""


def _unshouted(text: str, language: str) -> str:
    """Without a heading's capitals, which Whisper would copy into the transcript."""

    def plain(word: re.Match[str]) -> str:
        if not is_shouted(word[0], language):
            return word[0]
        return word[0].capitalize() if lexicon(language).capitalised_nouns else word[0].lower()

    return re.sub(r"\w+", plain, text)


def _phrases(slide: Slide, terms: set[str], language: str) -> Iterator[Term]:
    saliency = {
        fold(token): word.saliency
        for word in slide.words
        if word.confidence >= 0.8 and word.height >= SMALL_PRINT
        for token in tokens(word.text, language)
    }

    def is_well_read(word: str) -> bool:
        known = word in terms or (len(word) > 1 and word[0].isalpha() and zipf(word, language) > WELL_KNOWN)
        return known and word in saliency

    for line in prose_lines(slide):
        for phrase in longest_phrases(line, language):
            words = list(map(fold, tokens(phrase, language)))
            if 0 < len(words) <= LONGEST_PHRASE and all(map(is_well_read, words)):
                rarity = (EVERYDAY - min(zipf(word, language) for word in words)) / (EVERYDAY - RARE)
                weight = min(max(rarity, 0.0), 1.0) * (0.6 + 0.4 * max(saliency[word] for word in words))
                text = _unshouted(phrase, language) if line.isupper() else phrase
                yield Term(text, weight, ((slide.start, slide.end),))
