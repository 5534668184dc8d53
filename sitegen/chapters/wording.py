"""The little that putting a title together needs to know of each language."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from sitegen.text.words import fold, zipf


@dataclass(frozen=True)
class Idiom:
    both: str = "{}, {}"
    introduction: str = ""
    introduction_to: str = ""
    conclusion: str = ""
    links: frozenset[str] = frozenset()  # Words that join two noun phrases into one.
    vague: frozenset[str] = frozenset()  # Nouns and adjectives that name no subject.
    signposts: frozenset[str] = frozenset()  # Names for a piece of any lecture.


def word_set(text: str) -> frozenset[str]:
    return frozenset(fold(text).split())


_IDIOMS = {
    "en": Idiom(
        "{} and {}",
        "Introduction",
        "Introduction to {}",
        "Conclusion",
        word_set("of and vs versus in for with"),
        word_set(
            "able actual amazing applause awesome bad beautiful bit bits blah broader bunch bye case "
            "cases certain chuckles cool couple course crazy different entire exact example examples "
            "excellent fact fantastic favorite favourite fine folks fun funny god good goodbye great guy "
            "guys half happy huge important inaudible incredible interesting kind kinds last laughs "
            "laughter lecture left little lovely main minute minutes moment music next nice obvious okay "
            "part particular parts previous question questions quick ready rest sense slide slides sort "
            "sorts specific stuff stuffs super thing things tiny today tomorrow true various video videos "
            "way ways weird welcome whole wonderful yesterday"
        ),
        word_set(
            "introduction summary review recap outline overview agenda conclusion conclusions references"
        ),
    ),
    "de": Idiom(
        "{} und {}",
        "Einführung",
        "",
        "Zusammenfassung",
        word_set("und"),
        word_set(
            "ding dinge sache sachen beispiel mal bisschen art frage fragen vorlesung folie thema ende teil"
        ),
    ),
    "es": Idiom(
        "{} y {}",
        "Introducción",
        "",
        "Conclusión",
        word_set("de del y"),
        word_set(
            "cosa cosas vez veces ejemplo manera pregunta preguntas diapositiva tema parte caso gracias"
        ),
    ),
    "fr": Idiom(
        "{} et {}",
        "Introduction",
        "",
        "Conclusion",
        word_set("de du des et"),
        word_set("chose choses fois exemple"),
    ),
    "hi": Idiom(
        "{} और {}",
        "परिचय",
        "",
        "निष्कर्ष",
        word_set("का की के और"),
        word_set("चीज़ चीज बात तरह उदाहरण सवाल विषय धन्यवाद"),
    ),
    "it": Idiom(
        "{} e {}",
        "Introduzione",
        "",
        "Conclusione",
        word_set("di del della e"),
        word_set("cosa cose volta esempio"),
    ),
    "ja": Idiom(
        "{}と{}",
        "はじめに",
        "",
        "まとめ",
        word_set("の と"),
        word_set("こと もの 今日 今回 次回 説明 話 例 場合 必要 講義"),
    ),
    "pt": Idiom(
        "{} e {}", "Introdução", "", "Conclusão", word_set("de do da e"), word_set("coisa coisas vez exemplo")
    ),
    "zh": Idiom("{}与{}", "引言", "", "总结", word_set("的 和 与"), word_set("东西 时候 今天 例子")),
}


def idiom(language: str) -> Idiom:
    return _IDIOMS.get(language, Idiom())


def is_vague(word: str, language: str) -> bool:
    return fold(word) in idiom(language).vague


def gerund(verb: str) -> str:
    """The -ing form of an English verb in its plain form: the commonest of the spellings it could have."""
    if verb.endswith("e") and not verb.endswith(("ee", "oe", "ye")):
        return verb[:-1] + "ing"
    return max((verb + "ing", verb + verb[-1] + "ing"), key=lambda word: zipf(word, "en"))


def usual_spelling(forms: Iterable[str]) -> str:
    """The commonest form. Sentences and headings add capitals, so a use in lower case counts for more."""
    counts = Counter(forms)
    return max(counts, key=lambda form: counts[form] * (3.5 if form[0].islower() else 1))


def title_case(phrase: str) -> str:
    return " ".join(word if word == "the" else capitalised(word) for word in phrase.split())


def capitalised(title: str) -> str:
    """With a capital first, unless the first word is spelt its own way: "pH", "fetch()", "p5.js"."""
    first = re.split(r"[\s'’,:-]", title)[0]
    is_plain = first.isalpha() and first.islower() and (len(first) > 1 or title.startswith("a "))
    return title[0].upper() + title[1:] if is_plain else title
