"""Where running text may be broken: between sentences, between captions, between lines."""

import re
from dataclasses import dataclass

# Scripts written without spaces: kana, Chinese characters, and their punctuation.
UNSPACED = "\u3001-\u30ff\u3400-\u9fff\uff01-\uff9f"

_WIDE = re.compile(f"[{UNSPACED}\uac00-\ud7af]")
_CLOSERS = "\"'”’»«“)]」』）"
_FULL_STOPS = "。！？।॥؟۔｡．"
_INITIALS = re.compile(r"(?:[^\W\d]\.)+")
_JAPANESE_VERB = re.compile(r"(?:です|ます|ました|でした|ません|ましょう|ください)[かねよ]?$")


@dataclass(frozen=True, slots=True)
class _Habits:
    abbreviations: frozenset[str]  # Their full stop ends no sentence.
    openers: frozenset[str]  # Speakers start a new thought with these.
    joints: frozenset[str]  # A clause or phrase starts with these.
    leaners: frozenset[str]  # These belong with the next word.


def _habits(*lists: str) -> _Habits:
    return _Habits(*(frozenset(words.split()) for words in lists))


_HABITS = {
    "en": _habits(
        "mr mrs ms dr prof st vs fig eq e.g i.e cf approx",
        "so now okay ok alright next first second finally let's anyway however today",
        "and but or because which when where while if then that who although unless since "
        "in on at for with from to by into about as",
        "a an the my your our their his its of to in on at for with from by into and or but very "
        "i we they he she i'm we're you're is are so because if",
    ),
    "de": _habits(
        "dr prof bzw ca vgl abb nr z.b d.h sog bspw ggf evtl",
        "also jetzt nun gut okay zunächst zuerst schließlich heute",
        "und aber oder weil dass wenn denn ob obwohl sondern damit mit für von in bei nach",
        "der die das den dem des ein eine einen einem einer eines und oder von zu zum zur im in mit für",
    ),
    "es": _habits(
        "sr sra srta dr dra prof ej fig pág núm ud uds aprox",
        "entonces ahora bueno bien primero luego finalmente hoy",
        "y pero o porque que cuando donde si aunque para con en por sin",
        "el la los las un una unos unas de del al a en con por para y o que su sus se muy",
    ),
    "fr": _habits(
        "mme mlle dr pr cf fig ex",
        "alors donc maintenant bon ensuite enfin aujourd'hui",
        "et mais ou car parce que qui quand si pour avec dans sur",
        "le la les un une des de du au aux à en et ou dans pour avec très je nous on",
    ),
    "hi": _habits("डॉ प्रो श्री", "अब तो चलिए पहले फिर आज", "और लेकिन या क्योंकि कि जो जब अगर यदि", "एक इस उस और"),
    "ja": _habits("", "では それでは さて 次に まず つまり 最後に", "しかし そして また でも", ""),
}
_NO_HABITS = _habits("", "", "", "")
_HINDI_VERBS = frozenset(["है", "हैं", "था", "थे", "थी", "हूँ", "हूं", "होगा", "करेंगे", "करें"])
_HINDI_FOLLOWERS = _HINDI_VERBS | frozenset(["का", "की", "के", "को", "में", "से", "पर", "ने", "लिए"])


def reading_size(text: str) -> int:
    """Length in letters of English: a Japanese, Chinese or Korean character is as wide as two."""
    return len(text) if text.isascii() else len(text) + len(_WIDE.findall(text))


def ends_sentence(word: str, following: str, language: str) -> bool:
    """Whether punctuation ends a sentence after `word`. `following` is empty at the end of the text."""
    bare = word.strip().rstrip(_CLOSERS)
    if not bare or bare[-1] not in ".!?…" + _FULL_STOPS:
        return False
    if not following:
        return True
    if following[0] in _CLOSERS or (word[-1] in "」』" and following[0] in "とっ"):
        return False
    if bare[-1] in _FULL_STOPS:
        return True
    following = following.strip()
    if bare.endswith(("..", "…")):
        return following[:1].isupper()
    if bare[-1] != ".":
        return bare == word.strip() or not following[:1].islower()
    if bare.lstrip("(").lower()[:-1] in _HABITS.get(language, _NO_HABITS).abbreviations:
        return False
    if _INITIALS.fullmatch(bare):
        # "plan B. So ..." ends there; "A. W. S." and "J. Smith" do not.
        return following[:1].isupper() and _is_plain_opener(following, language)
    return not (language == "de" and len(bare) <= 3 and bare[:-1].isdigit())  # An ordinal.


def _is_plain_opener(word: str, language: str) -> bool:
    habits, bare = _HABITS.get(language, _NO_HABITS), word.lower().rstrip(",")
    return any(bare in words for words in (habits.openers, habits.joints, habits.leaners))


def break_strength(word: str, following: str, language: str) -> float:
    """How natural a break between two words is, from about -2 to 4, going by the words alone."""
    habits = _HABITS.get(language, _NO_HABITS)
    before, after = word.strip().lower(), following.strip().lower().rstrip(",、")
    strength = 1.5 if after in habits.openers else 0.7 if after in habits.joints else 0.0
    if word and ends_sentence(word, following, language):
        return strength + 3
    if before.rstrip(_CLOSERS).endswith(tuple(",;:—–、，；：،")):
        return strength + 2
    if before in habits.leaners or before.endswith(".") or after in _HINDI_FOLLOWERS:
        return strength - 2
    if before in _HINDI_VERBS or _JAPANESE_VERB.search(before):
        return strength + 2
    if language == "ja" and before:
        # A phrase ends in a particle; a word in hiragana alone continues the one before.
        continues = "ぁ" <= after[:1] <= "ゟ" or after[:1] in _CLOSERS + "、。ー"
        return strength + (-2 if continues else 1 if before[-1] in "はがをにでとも" else 0)
    return strength
