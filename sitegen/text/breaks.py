"""Where running text may be broken: between sentences, between captions, between lines."""

import re

from sitegen.text.lexicon import any_of, everywhere, lexicon

# Scripts written without spaces: kana, Chinese characters, and their punctuation.
UNSPACED = "\u3001-\u30ff\u3400-\u9fff\uff01-\uff9f"

_WIDE = re.compile(f"[{UNSPACED}\uac00-\ud7af]")
_CLOSERS = "\"'”’»«“)]」』）"
_FULL_STOPS = "。！？।॥؟۔｡．"
_INITIALS = re.compile(r"(?:[^\W\d]\.)+")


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
    if bare.lstrip("(").lower()[:-1] in lexicon(language).breaks.abbreviations:
        return False
    if _INITIALS.fullmatch(bare):
        # "plan B. So ..." ends there; "A. W. S." and "J. Smith" do not.
        return following[:1].isupper() and _is_plain_opener(following, language)
    is_ordinal = lexicon(language).dotted_ordinals and len(bare) <= 3 and bare[:-1].isdigit()
    return not is_ordinal


def _is_plain_opener(word: str, language: str) -> bool:
    habits, bare = lexicon(language).breaks, word.lower().rstrip(",")
    return any(bare in words for words in (habits.openers, habits.joints, habits.leaners))


def break_strength(word: str, following: str, language: str) -> float:
    """How natural a break between two words is, from about -2 to 4, going by the words alone."""
    habits = lexicon(language).breaks
    before, after = word.strip().lower(), following.strip().lower().rstrip(",、")
    strength = 0.0
    if after in habits.openers:
        strength = 1.5
    elif after in habits.joints:
        strength = 0.7
    if word and ends_sentence(word, following, language):
        return strength + 3
    if before.rstrip(_CLOSERS).endswith(tuple(",;:—–、，；：،")):
        return strength + 2
    if before in habits.leaners or before.endswith(".") or after in everywhere().followers:
        return strength - 2
    if re.search(any_of(everywhere().clause_ends) + "$", before):
        return strength + 2
    if language == "ja" and before:
        # A phrase ends in a particle; a word in hiragana alone continues the one before.
        if "ぁ" <= after[:1] <= "ゟ" or after[:1] in _CLOSERS + "、。ー":
            return strength - 2
        if before[-1] in "はがをにでとも":
            return strength + 1
    return strength
