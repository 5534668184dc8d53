"""The phrases of a sentence that could name a subject."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from sitegen.chapters.transcript import StemmedLine
from sitegen.chapters.wording import gerund, is_vague
from sitegen.text.lexicon import lexicon
from sitegen.text.phrases import adjoins, find_phrases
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
        if at > 0 and adjoins(line.text, line.tokens, at + 1) and (article := usage.articles.get(words[at])):
            at, text = at - 1, f"{article} {text}"
        if at < 0 or not adjoins(line.text, line.tokens, at + 1):
            continue
        if (
            words[at] in usage.links
            and (left := ending_at.get(at - 1))
            and adjoins(line.text, line.tokens, at)
        ):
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


def _noun_runs(line: StemmedLine, language: str) -> Iterator[_Nouns]:
    tokens = line.tokens
    words = [fold(token.text) for token in tokens]
    is_english = language == "en"
    vague = {at for at, word in enumerate(words) if is_vague(word, language)}
    verbal = {at for at in range(len(tokens)) if is_english and _is_verbal_noun(line, words, at)}
    for first, end, whole in find_phrases(
        line.text, tokens, language, longest=_LONGEST_NOUN_PHRASE, barred=vague, participles=verbal
    ):
        last, stems, before = end - 1, line.stems[first:end], words[first - 1] if first else ""
        if len(set(stems)) < len(stems) or _is_declined(words[first], tokens[first].tag, language):
            continue
        # A German adjective's ending depends on its article, so the article stays.
        is_inflected = language == "de" and tokens[first].tag is Tag.ADJECTIVE
        opening = first - 1 if is_inflected and before in lexicon(language).grammar.determiners else first
        text = line.text[tokens[opening].start : tokens[last].end]
        is_letter = is_english and min(len(words[first]), len(words[last])) == 1 and not text[0].isupper()
        is_long_enough = len(text.encode()) > 2 or (text.isupper() and len(text) > 1)
        if is_long_enough and not is_letter and not words[last].endswith("'s"):
            article = _ENGLISH_TITLES.articles.get(before, "") if is_english else ""
            doubtful = not verbal.isdisjoint(range(first, end))
            yield _Nouns(first, last, Found(text, stems, "noun", whole, doubtful, article))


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
