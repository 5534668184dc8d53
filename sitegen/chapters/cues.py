"""Phrases by which speakers steer a talk.

Each kind has a pattern for each language, so what the model learns about a kind in English carries over.
"""

import re
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from sitegen.text.words import fold

_WE_WILL = (
    r"(?:let's|let us|let me|(?:i|we)(?:'m|'re| am| are) (?:now )?(?:going to|gonna)|(?:i|we)(?:'ll| will)"
    r"|(?:i|we) (?:\w+ )?(?:want to|wanted to|wanna)|(?:i|we)(?:'d| would) like to|time to|ready to)"
)
_FILLERS = r"(?:(?:so|and|but|okay|ok|all right|alright|well|um|uh|yeah|good|great|cool|now)\W+)*"

_PATTERNS: dict[str, dict[str, str]] = {
    "reset": {
        "en": r"^(?:so\W+)?(?:okay|ok|all right|alright|anyway|great|good|cool|awesome)\b",
        "de": r"^(?:so|gut|okay|ok|schön)\b",
        "es": r"^(?:bueno|bien|muy bien|vale)\b",
        "fr": r"^(?:bon|bien|voilà|d'accord)\b",
        "hi": r"^(?:ठीक है|अच्छा)",
        "ja": r"^(?:さて|はい|では|それでは|じゃあ)",
    },
    "now": {
        "en": rf"^{_FILLERS}(?:now|next|today)\b|\b(?:so|okay|ok|right) now\b|{_WE_WILL} now\b",
        "de": r"^(?:\w+\W+){0,3}(?:jetzt|nun|heute)\b",
        "es": r"^(?:\w+\W+){0,2}(?:ahora|hoy)\b",
        "fr": r"^(?:\w+\W+){0,3}(?:maintenant|aujourd'hui)\b",
        "hi": r"^(?:\S+ ){0,2}(?:अब|आज) ",
        "ja": r"^.{0,6}(?:今度は|ここからは|今日は|次に|次は)",
    },
    "moving on": {
        "en": r"\b(?:mov(?:e|ing) on|(?:move|turn|come|switch|go on|jump|dive) (?:now )?(?:to|into) "
        r"|switch(?:ing)? gears|(?:brings|leads) (?:us|me) to|next up|speaking of|before (?:we|i) "
        r"|now that (?:we|i|you)|get started|with that\b)",
        "de": r"\b(?:kommen wir|wenden wir uns|weiter (?:mit|zu)|bringt uns zu|wechseln wir|bevor wir)",
        "es": r"\b(?:pas[ae]mos|nos lleva a|cambi[ae]mos de|antes de seguir|llegamos a|sigamos con)",
        "fr": r"\b(?:passons|venons-en|nous amène à|avant de continuer)",
        "hi": r"आगे बढ़|पर आते हैं|की ओर (?:बढ़|चल)|पर चलते हैं",
        "ja": r"に移り|に進み|に入りま|続いて|話を変え",
    },
    "next item": {
        "en": r"\b(?:next|another|last|final|second|third|fourth|other|one more|first) (?:\w+ )?"
        r"(?:thing|topic|question|part|section|step|example|idea|point|type|kind|method|approach|concept"
        rf"|issue|problem|way|piece|exercise)\b|^{_FILLERS}(?:finally|lastly|another|the next|the last)\b",
        "de": r"\b(?:nächste|letzte|zweite|dritte|weitere)[nsmr]? (?:\w+ )?"
        r"(?:thema|punkt|teil|abschnitt|frage|beispiel|schritt)|\bals nächstes|"
        r"\bzum (?:ab)?schluss|^schliesslich",
        "es": r"\b(?:siguiente|últim[oa]|segund[oa]|tercera?|otr[oa]) (?:\w+ )?(?:tema|punto|parte|pregunta"
        r"|ejemplo|paso)|^(?:por último|finalmente|para terminar|a continuación)",
        "fr": r"\b(?:prochaine?|derni(?:er|ère)|deuxième|troisième|autre) (?:sujet|point|partie|question"
        r"|exemple|étape)|^(?:enfin|pour finir)",
        "hi": r"(?:अगल[ाेी]|अंतिम|आ[खख़]+िरी|दूसर[ाेी]|तीसर[ाेी]) (?:\S+ )?(?:विषय|भाग|प्रश्न|उदाहरण|चरण)|^अंत में",
        "ja": r"次の(?:話題|テーマ|トピック|例|問題)|最後[にのは]|[二三四]つ目|もう一つの",
    },
    "intent": {
        "en": rf"\b{_WE_WILL}\b",
        "de": r"\b(?:wollen wir|wir wollen|ich möchte|möchte ich|wir werden|werden wir|lassen sie uns)",
        "es": r"\b(?:vamos a|voy a|quiero|queremos)\b",
        "fr": r"\b(?:nous allons|on va|je vais|je voudrais)\b",
        "hi": r"चलिए|आइए|ेंगे",
        "ja": r"ましょう|ていきます|たいと思います",
    },
    "announcement": {
        "en": rf"\b{_WE_WILL} (?:\w+ ){{0,3}}?(?:talk|discuss|look at|introduce|start|begin|cover|show you"
        r"|explain|consider|go over|go through|review|tell you|mention|ask)\b",
        "de": r"\b(?:geht es um|sprechen wir|betrachten wir|(?:schauen|sehen) wir uns|beginnen|besprechen)",
        "es": r"\b(?:hablemos|hablar(?:emos)? de|veamos|veremos|estudiar(?:emos)?\b|empe[cz][ae]mos)",
        "fr": r"\b(?:parlons|parler de|voyons|regardons|commençons|étudions)",
        "hi": r"बात कर(?:ते|ें)|चर्चा कर|शुरू कर|(?:समझ|देख|पढ़)(?:ते हैं|ेंगे)",
        "ja": r"について(?:説明|話|お話|考え|見|学)|を見て(?:み|いき)|始めま|を紹介|を説明",
    },
    "closing": {
        "en": rf"^{_FILLERS}(?:that's|that is|that was|those are|those were|there (?:we|you) (?:go|have))\b"
        r"|\b(?:that's (?:it|all)|in summary|to sum|wraps? up|so far|hopefully|(?:we|i)'ve (?:now )?seen)\b",
        "de": r"\b(?:so ?viel zu|das war|zusammengefasst|damit haben wir|halten wir fest)",
        "es": r"\b(?:en resumen|eso es todo|hasta aquí|hemos visto|con esto)",
        "fr": r"\b(?:en résumé|voilà pour|nous avons vu|c'est tout)",
        "hi": r"संक्षेप में|हमने देखा|इस (?:तरह|प्रकार)",
        "ja": r"以上[がで]|まとめると|ここまで|このように",
    },
    "checking": {
        "en": r"\b(?:any (?:other |more )?questions?|makes? sense"
        r"|questions (?:on|about|so far)|is that clear)",
        "de": r"\b(?:gibt es|noch|haben sie) (?:\w+ )?fragen",
        "es": r"\b(?:alguna (?:pregunta|duda)|hay preguntas)",
        "fr": r"\bdes questions",
        "hi": r"कोई (?:प्रश्न|सवाल)",
        "ja": r"質問(?:は|が)あり",
    },
    "carrying on": {
        "en": r"^(?:and |so )?(?:because|which|or|it|it's|they|they're|he|she|that|these|those|then|if"
        r"|otherwise|for example|for instance|in other words|i mean|like|yes|no|but)\b",
        "de": r"^(?:und )?(?:weil|denn|oder|es|sie|er|das|diese[rs]?|dann|wenn|dabei|deshalb|daher|dort|aber"
        r"|zum beispiel)\b",
        "es": r"^(?:y )?(?:porque|o|es[oae]|esto|entonces|si|por eso|por ejemplo|así|pero|es decir|sus?)\b",
        "fr": r"^(?:et )?(?:parce|car|ou|ils?|elles?|ça|cela|puis|si|mais|par exemple)\b",
        "hi": r"^(?:क्योंकि|या|यह|वह|ये|इसे|इसलिए|इसका|इसकी|इससे|यदि|अगर|लेकिन|जैसे|यानी) ",
        "ja": r"^(?:なぜなら|これ|それ[はをが]|その|この|だから|つまり|例えば|たとえば|しかし|ただし|もし)",
    },
    "naming": {
        "en": r"\b(?:called|known as|what (?:is|are) (?:an?|the)|the (?:idea|concept|notion) of|we call)\b",
        "de": r"\b(?:nennt man|nennen wir|heisst|sogenannte|was (?:ist|sind))",
        "es": r"\b(?:se llama|llamamos|se conoce como|qué (?:es|son))\b",
        "fr": r"\b(?:s'appelle|on appelle|qu'est-ce qu)",
        "hi": r"कहते हैं|कहलात|क्या (?:है|होत)",
        "ja": r"と呼[びば]|と[い言]います|とは",
    },
}
_QUESTION = r"[?？؟]\W*$|[すん]か。?$"

KINDS = (*_PATTERNS, "question")


def find_cues(texts: Sequence[str], language: str) -> NDArray[np.float32]:
    """Whether each text holds each of `KINDS`."""
    patterns = _compiled(language)
    rows = [[bool(pattern.search(text)) for pattern in patterns] for text in map(fold, texts)]
    return np.array(rows, dtype=np.float32).reshape(len(texts), len(KINDS))


@cache
def _compiled(language: str) -> list[re.Pattern[str]]:
    nothing = "(?!)"
    return [*(re.compile(kind.get(language, nothing)) for kind in _PATTERNS.values()), re.compile(_QUESTION)]
