"""How to write a term in the index, given the ways the lecture writes it."""

from collections import Counter
from collections.abc import Sequence

import regex

from sitegen.keywords.candidates import Candidate
from sitegen.keywords.lines import Mention
from sitegen.text.lexicon import everywhere, lexicon
from sitegen.text.phrases import head_place
from sitegen.text.tagger import Tag
from sitegen.text.words import fold, is_shouted, lemma, zipf

_GERMAN_ENDING = regex.compile(r"e[mnrs]?$")


def headword(candidate: Candidate, language: str) -> str:
    """The singular where the lecture uses it, in the case it has in the middle of a sentence."""
    mentions = candidate.alone or candidate.mentions
    if language == "de":
        return _german(mentions)
    forms = Counter(_plain(mention.text, language) for mention in mentions)
    folded = Counter(fold(form) for form in forms.elements())

    def merit(form: str) -> tuple[bool, int]:
        head = form.split()[head_place(language)]
        is_base = fold(lemma(head, language)) == fold(head) or language == "es"
        is_plural = any(
            fold(head) == other + ending for other in heads for ending in everywhere().plural_endings
        )
        uses = folded[fold(form)]
        is_usual_singular = is_base and not is_plural and uses >= len(mentions) / 8
        return is_usual_singular, uses

    heads = {form.split()[head_place(language)] for form in folded}
    chosen = fold(max(forms, key=merit))
    same = [mention for mention in candidate.mentions if fold(_plain(mention.text, language)) == chosen]
    inside = [mention for mention in same if mention.spoken and (mention.first or language == "ja")]
    if inside:
        return Counter(_plain(mention.text, language) for mention in inside).most_common(1)[0][0]
    return _without_heading_case(min(same, key=lambda mention: sum(map(str.isupper, mention.text))), language)


def _plain(text: str, language: str) -> str:
    text = " ".join(text.split())
    return regex.sub(r"['’]s$", "", text) if language == "en" else text


def _without_heading_case(mention: Mention, language: str) -> str:
    """Lower the capitals that a heading or a sentence's start gave a term; names and acronyms keep them."""

    def recased(found: regex.Match[str]) -> str:
        word = found[0]
        if not word.istitle() and not is_shouted(word, language):
            return word
        if lemma(word.lower(), language)[:1].isupper():
            return word.capitalize()
        return word.lower() if zipf(word, language) >= 2.5 else word

    return regex.sub(r"\p{L}+", recased, _plain(mention.text, language))


def _german(mentions: Sequence[Mention]) -> str:
    """Adjectives take the ending they have with no article: "das sortierte Feld" is "sortiertes Feld"."""

    def merit(mention: Mention) -> tuple[int, ...]:
        noun = mention.words[-1].text
        is_nominative = mention.words[0].text.endswith(("e", "er", "es"))
        return not noun.isupper(), lemma(noun, "de") == noun, -len(noun), is_nominative, mention.first > 0

    example = max(mentions, key=merit)
    *before, noun = example.words
    if not before or any(word.tag is not Tag.ADJECTIVE for word in before):
        return _plain(example.text, "de")
    article = fold(example.line.words[example.first - 1].text) if example.first else ""
    is_feminine = regex.search(lexicon("de").grammar.feminine_noun, noun.text)
    ending = found[0] if (found := _GERMAN_ENDING.search(before[-1].text)) else ""
    if lemma(noun.text, "de") != noun.text and not noun.text.endswith("s"):
        ending = "e"  # A plural.
    elif article in ("der", "das") and ending == "e":
        ending = "er" if article == "der" else "es"
    elif article in ("die", "eine", "einer", "der", "zur") or is_feminine:
        ending = "e"
    elif article in ("den", "einen"):
        ending = "er"
    adjectives = [_GERMAN_ENDING.sub(ending, word.text, count=1) for word in before]
    if not example.first and not lemma(adjectives[0].lower(), "de").istitle():
        adjectives[0] = adjectives[0].lower()
    return " ".join([*adjectives, noun.text])
