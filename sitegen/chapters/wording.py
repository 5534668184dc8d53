"""The little that putting a title together needs to know of each language."""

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


def _words(text: str) -> frozenset[str]:
    return frozenset(fold(text).split())


_IDIOMS = {
    "en": Idiom(
        "{} and {}",
        "Introduction",
        "Introduction to {}",
        "Conclusion",
        _words("of and vs versus in for with"),
        _words(
            "thing things stuff kind kinds sort sorts bit bits little way ways guy guys folks bunch couple "
            "today tomorrow yesterday moment minute minutes okay good great nice cool awesome fine interesting "
            "amazing wonderful actual particular certain whole entire next last previous able super tiny huge "
            "fact course sense video videos slide slides lecture question questions half blah bad fun exact "
            "example examples part parts rest case cases chuckles laughs laughter applause inaudible music "
            "important different main specific various left true welcome bye goodbye god crazy weird funny beautiful favorite favourite obvious ready happy"
        ),
    ),
    "de": Idiom(
        "{} und {}",
        "Einführung",
        "",
        "Zusammenfassung",
        _words("und"),
        _words(
            "ding dinge sache sachen beispiel mal bisschen art frage fragen vorlesung folie thema ende teil"
        ),
    ),
    "es": Idiom(
        "{} y {}",
        "Introducción",
        "",
        "Conclusión",
        _words("de del y"),
        _words("cosa cosas vez veces ejemplo manera pregunta preguntas diapositiva tema parte caso gracias"),
    ),
    "fr": Idiom(
        "{} et {}",
        "Introduction",
        "",
        "Conclusion",
        _words("de du des et"),
        _words("chose choses fois exemple"),
    ),
    "hi": Idiom(
        "{} और {}",
        "परिचय",
        "",
        "निष्कर्ष",
        _words("का की के और"),
        _words("चीज़ चीज बात तरह उदाहरण सवाल विषय धन्यवाद"),
    ),
    "it": Idiom(
        "{} e {}",
        "Introduzione",
        "",
        "Conclusione",
        _words("di del della e"),
        _words("cosa cose volta esempio"),
    ),
    "ja": Idiom(
        "{}と{}",
        "はじめに",
        "",
        "まとめ",
        _words("の と"),
        _words("こと もの 今日 今回 次回 説明 話 例 場合 必要 講義"),
    ),
    "pt": Idiom(
        "{} e {}", "Introdução", "", "Conclusão", _words("de do da e"), _words("coisa coisas vez exemplo")
    ),
    "zh": Idiom("{}与{}", "引言", "", "总结", _words("的 和 与"), _words("东西 时候 今天 例子")),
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


def capitalised(title: str) -> str:
    """With a capital first, unless the first word is spelt its own way: "pH", "fetch()", "p5.js"."""
    first = title.split()[0]
    plain = first.replace("-", "").replace("'", "").replace("’", "").rstrip(",:")
    return (
        title[0].upper() + title[1:]
        if plain.isalpha() and plain.islower() and len(plain) > 1 or first == "a"
        else title
    )
