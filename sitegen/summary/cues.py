"""Phrases by which a speaker marks a sentence as central, as an aside, or as leaning on the one before."""

from functools import cache
from typing import Literal

import regex

Kind = Literal["central", "aside", "dependent"]

_PHRASES: dict[str, dict[Kind, str]] = {
    "en": {
        "central": r"\b(?:important|crucial|essential|fundamental|remember|note that|keep in mind|in summary"
        r"|in conclusion|in short|to (?:sum up|summari[sz]e|recap|conclude)|take-?aways?|in other words"
        r"|the (?:key|main|basic|whole|big) \w+|the (?:idea|point|goal|reason|problem|trick) (?:is|of)"
        r"|(?:is|are|it's|that's) called|we call|known as|defined as|today|this (?:lecture|video|talk)"
        r"|(?:going to|gonna|will|'ll|let's) (?:talk about|discuss|learn|cover|introduce|explain)"
        r"|the exam)\b",
        "aside": r"\b(?:can you (?:hear|see)|any (?:other |more )?questions|sorry|oops|hold on|by the way"
        r"|thank you|thanks|share my screen|microphone|subscribe|see you|i don't know|i forg[eo]t)\b",
        "dependent": r"^(?:and |so )?(?:but|because|which|or|then|it|they|that|these|those|otherwise)\b",
    },
    "de": {
        "central": r"\b(?:wichtig\w*|entscheidend\w*|merken sie|zusammen(?:gefasst|fassend)|heute|fazit"
        r"|nennt man|bezeichnet man|versteht man|bedeutet|definiert|das heißt|prüfung)\b",
        "aside": r"\b(?:hören sie mich|(?:noch|dazu) fragen|entschuldigung|übrigens|danke?|guten morgen)\b",
        "dependent": r"^(?:aber|denn|weil|oder|dann|sie|er|diese[rs]?|dabei|deshalb|damit)\b",
    },
    "es": {
        "central": r"\b(?:importantes?|fundamental|clave|recuerd[ae]n?|en resumen|en conclusión|hoy"
        r"|se llama|llamamos|se define|se conoce como|significa|es decir|para el examen)\b",
        "aside": r"\b(?:me (?:oyen|escuchan|oís)|alguna pregunta|perdón|por cierto|gracias|buenos días)\b",
        "dependent": r"^(?:pero|porque|o|entonces|es[ot]o?|estos|estas|sus?|por eso)\b",
    },
    "hi": {
        "central": r"महत्वपूर्ण|ज़?रूरी|मुख्य|याद रख|ध्यान द|संक्षेप में|निष्कर्ष|कहते हैं|कहा जाता|कहलात|का अर्थ|आज हम",
        "aside": r"कोई (?:सवाल|प्रश्न)|आवाज़? आ रही|माफ़? कीजिए|धन्यवाद|नमस्ते",
        "dependent": r"^(?:लेकिन|क्योंकि|इसलिए|फिर|यह|वह|इसे|इसका|इसकी|इसके) ",
    },
    "ja": {
        "central": r"重要|大事|大切|ポイント|まとめ|つまり|要するに|結論"
        r"|とは|と呼[びぶ]|といいます|覚えて|今日は|必ず",
        "aside": r"聞こえますか|質問はありますか|すみません|ちなみに|ありがとう|おはよう",
        "dependent": r"^(?:しかし|ところが|ただし|だから|そして|その|それ|これ|この|一方)",
    },
}


def has_cue(text: str, kind: Kind, language: str) -> bool:
    """Always false in a language with no list."""
    return language in _PHRASES and _pattern(kind, language).search(text.replace("’", "'")) is not None


@cache
def _pattern(kind: Kind, language: str) -> regex.Pattern[str]:
    return regex.compile(_PHRASES[language][kind], regex.IGNORECASE)
