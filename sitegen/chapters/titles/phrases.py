"""The phrases of a sentence that could name a subject."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from sitegen.chapters.transcript import StemmedLine
from sitegen.chapters.wording import gerund, is_vague
from sitegen.text.lexicon import lexicon
from sitegen.text.phrases import CONTENT, NOUNS
from sitegen.text.tagger import Tag
from sitegen.text.words import fold, zipf

Shape = Literal["noun", "linked", "action"]

_LONGEST_NOUN_PHRASE = 4
_ENGLISH, _ENGLISH_TITLES = lexicon("en").grammar, lexicon("en").titles


class Found(NamedTuple):
    text: str
    stems: tuple[str, ...]  # Of the words that carry meaning.
    shape: Shape
    whole: bool  # Whether no neighbouring word belongs to it.
    doubtful: bool = False  # Whether it takes a verb's form for a noun or adjective.
    article: str = ""  # The English article before it.


class _Nouns(NamedTuple):
    first: int
    last: int
    phrase: Found


def noun_phrases(line: StemmedLine, language: str) -> list[Found]:
    return [nouns.phrase for nouns in _noun_runs(line, language)]


def title_phrases(line: StemmedLine, language: str) -> Iterator[Found]:
    """Noun phrases, pairs of them ("rate of change") and, in English, actions ("training the model")."""
    usage = lexicon(language).titles
    runs = list(_noun_runs(line, language))
    yield from (nouns.phrase for nouns in runs)
    words = [fold(token.text) for token in line.tokens]
    whole = [nouns for nouns in runs if nouns.phrase.whole]
    ending_at = {nouns.last: nouns for nouns in whole}
    for nouns in whole:
        at, text = nouns.first - 1, nouns.phrase.text
        if at > 0 and _adjoins(line, at + 1) and (article := usage.articles.get(words[at])):
            at, text = at - 1, f"{article} {text}"
        if at < 0 or not _adjoins(line, at + 1):
            continue
        if words[at] in usage.links and (left := ending_at.get(at - 1)) and _adjoins(line, at):
            stems = left.phrase.stems + nouns.phrase.stems
            if len(set(stems)) == len(stems):
                joined = line.text[line.tokens[left.first].start : line.tokens[at + 1].start] + text
                doubtful = left.phrase.doubtful or nouns.phrase.doubtful
                yield Found(joined, stems, "linked", True, doubtful, left.phrase.article)
        elif (
            language == "en"
            and (action := _action(line, words, at))
            and line.stems[at] not in nouns.phrase.stems
        ):
            yield Found(
                f"{action} {text}",
                (line.stems[at], *nouns.phrase.stems),
                "action",
                True,
                nouns.phrase.doubtful,
            )


def _action(line: StemmedLine, words: list[str], at: int) -> str:
    if line.tokens[at].tag is not Tag.VERB or not words[at].isalpha():
        return ""
    if words[at].endswith("ing") and len(words[at]) > 5:
        action = words[at]
    elif at and words[at - 1] in _ENGLISH.before_plain_verb and not words[at].endswith("ed"):
        action = gerund(words[at])
    else:
        return ""
    return "" if action in _ENGLISH_TITLES.empty_actions or zipf(action, "en") < 1.5 else action


def _adjoins(line: StemmedLine, at: int) -> bool:
    """Whether only space parts a word from the one before."""
    return not line.text[line.tokens[at - 1].end : line.tokens[at].start].strip()


def _noun_runs(line: StemmedLine, language: str) -> Iterator[_Nouns]:
    tokens = line.tokens
    words = [fold(token.text) for token in tokens]
    plain = [token.tag in CONTENT and not is_vague(token.text, language) for token in tokens]
    verbal = [language == "en" and _is_verbal_noun(line, words, at) for at in range(len(tokens))]

    def joins(at: int, *kinds: list[bool]) -> bool:
        return (
            0 < at < len(tokens)
            and all(any(kind[n] for kind in kinds) for n in (at - 1, at))
            and _adjoins(line, at)
        )

    for first in range(len(tokens)):
        if not (plain[first] or verbal[first]) or _is_declined(words[first], tokens[first].tag, language):
            continue
        for last in range(first, first + _LONGEST_NOUN_PHRASE):
            stems = line.stems[first : last + 1]
            if last > first and (not joins(last, plain, verbal) or len(set(stems)) < len(stems)):
                break
            head = first if lexicon(language).noun_first else last
            is_noun = tokens[head].tag in NOUNS or (verbal[head] and words[head].endswith("ing"))
            # A German adjective's ending depends on its article, so the article stays.
            needs_article = language == "de" and tokens[first].tag is Tag.ADJECTIVE and first > 0
            opening = first - (needs_article and words[first - 1] in lexicon("de").grammar.determiners)
            text = line.text[tokens[opening].start : tokens[last].end]
            is_letter = (
                language == "en" and min(len(words[first]), len(words[last])) == 1 and not text[0].isupper()
            )
            if (
                is_noun
                and not is_letter
                and not words[last].endswith("'s")
                and (len(text.encode()) > 2 or (text.isupper() and len(text) > 1))
            ):
                continued = any(
                    0 <= n < len(tokens) and plain[n] and _adjoins(line, max(n, first))
                    for n in (first - 1, last + 1)
                )
                article = (
                    _ENGLISH_TITLES.articles.get(words[first - 1], "") if language == "en" and first else ""
                )
                yield _Nouns(
                    first,
                    last,
                    Found(text, stems, "noun", not continued, any(verbal[first : last + 1]), article),
                )


def _is_verbal_noun(line: StemmedLine, words: list[str], at: int) -> bool:
    """Taggers take "learning" and "supervised" for verbs even in "supervised learning"."""
    if (
        line.tokens[at].tag is not Tag.VERB
        or words[at] in _ENGLISH_TITLES.empty_actions
        or len(words[at]) < 6
    ):
        return False
    before, after = words[at - 1] if at else "", words[at + 1] if at + 1 < len(words) else ""
    if words[at].endswith("ed"):
        return before in _ENGLISH_TITLES.articles or before in _ENGLISH.before_participle
    return (
        words[at].endswith("ing")
        and before not in _ENGLISH.before_progressive
        and after not in _ENGLISH_TITLES.articles
    )


def _is_declined(word: str, tag: Tag, language: str) -> bool:
    """A German adjective in an oblique case cannot start a title."""
    return language == "de" and tag is Tag.ADJECTIVE and word.endswith(("en", "em"))
