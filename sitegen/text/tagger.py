"""Parts of speech, as coarse as finding terms needs."""

from collections.abc import Callable, Sequence
from enum import Enum
from functools import cache, lru_cache
from typing import Any, NamedTuple

from sitegen.text.japanese import morphemes
from sitegen.text.words import fold, is_stop_word, token_spans


class Tag(Enum):
    NOUN = "noun"
    NAME = "name"
    ADJECTIVE = "adjective"
    VERB = "verb"
    NUMBER = "number"
    OTHER = "other"


class Token(NamedTuple):
    text: str
    start: int
    end: int
    tag: Tag


def tag(text: str, language: str) -> list[Token]:
    """Tag a sentence or a slide's line. A hyphenated word is one token; stop words are always OTHER.

    In a language with no tagger, every other word is a noun.
    """
    spans = _join_hyphenated(text, token_spans(text, language))
    words = [text[start:end] for start, end in spans]
    if not words:
        return []
    tags = _TAGGERS.get(language, _all_nouns)(text, spans)
    return [
        Token(word, start, end, _overrule(word, found, language))
        for word, (start, end), found in zip(words, spans, tags, strict=True)
    ]


Spans = Sequence[tuple[int, int]]


def _join_hyphenated(text: str, spans: Spans) -> Spans:
    joined: list[tuple[int, int]] = []
    for start, end in spans:
        if joined and text[joined[-1][1] : start] in ("-", "‐", "‑"):
            start = joined.pop()[0]
        joined.append((start, end))
    return joined


def _overrule(word: str, found: Tag, language: str) -> Tag:
    if is_stop_word(word, language):
        return Tag.OTHER
    return found if any(character.isalpha() for character in word) else Tag.NUMBER


def _all_nouns(text: str, spans: Spans) -> list[Tag]:
    return [Tag.NOUN] * len(spans)


@cache
def _hanover(model: str) -> Any:
    from HanTa.HanoverTagger import HanoverTagger

    class Remembering(HanoverTagger):  # type: ignore[misc]
        """Analysing a word the model has not seen is slow, and a lecture repeats just those."""

        def __init__(self, name: str) -> None:
            super().__init__(name)
            self._tag_word = lru_cache(maxsize=100_000)(super()._tag_word)

    return Remembering(model)


def _hanover_tags(model: str, text: str, spans: Spans) -> list[str]:
    words: list[str] = []
    places, last = [], 0
    for start, end in spans:
        if words and text[last:start].strip():
            words.append(",")
        places.append(len(words))
        words.append(text[start:end].replace("’", "'")[-30:])
        last = end
    tags = _hanover(model).tag_sent([*words, "."], taglevel=0)
    return [tags[place] for place in places]


def _english(text: str, spans: Spans) -> list[Tag]:
    classes = {"NN": Tag.NOUN, "NP": Tag.NAME, "AJ": Tag.ADJECTIVE, "VV": Tag.VERB, "CR": Tag.NUMBER}
    return [classes.get(found[:2], Tag.OTHER) for found in _hanover_tags("morphmodel_en.pgz", text, spans)]


def _german(text: str, spans: Spans) -> list[Tag]:
    classes = {"NN": Tag.NOUN, "NE": Tag.NAME, "FM": Tag.NAME, "VV": Tag.VERB, "CA": Tag.NUMBER}
    return [
        Tag.ADJECTIVE if found == "ADJ(A)" else classes.get(found[:2], Tag.OTHER)
        for found in _hanover_tags("morphmodel_ger.pgz", text, spans)
    ]


def _japanese(text: str, spans: Spans) -> list[Tag]:
    found = {morpheme.start: morpheme for morpheme in morphemes(text)}
    tags = []
    for start, _ in spans:
        kind, subkind = found[start][2:4] if start in found else ("名詞", "一般")
        if kind == "名詞":
            nouns = {"固有名詞": Tag.NAME, "数": Tag.NUMBER, "形容動詞語幹": Tag.ADJECTIVE}
            grammar = subkind in ("非自立", "代名詞", "副詞可能", "特殊")
            tags.append(Tag.OTHER if grammar else nouns.get(subkind, Tag.NOUN))
        else:
            tags.append({"動詞": Tag.VERB, "接頭詞": Tag.ADJECTIVE}.get(kind, Tag.OTHER))
    return tags


@lru_cache(maxsize=100_000)
def _lemma(word: str, language: str) -> str:
    import simplemma

    return simplemma.lemmatize(word, language)


def _spanish(text: str, spans: Spans) -> list[Tag]:
    words = [fold(text[start:end]) for start, end in spans]
    return [Tag.VERB if _lemma(word, "es").endswith(("ar", "er", "ir")) else Tag.NOUN for word in words]


def _hindi(text: str, spans: Spans) -> list[Tag]:
    words = [text[start:end] for start, end in spans]
    return [
        Tag.VERB if _lemma(word, "hi").endswith("ना") and not word.endswith("ना") else Tag.NOUN
        for word in words
    ]


_TAGGERS: dict[str, Callable[[str, Spans], list[Tag]]] = {
    "de": _german,
    "en": _english,
    "es": _spanish,
    "hi": _hindi,
    "ja": _japanese,
}
