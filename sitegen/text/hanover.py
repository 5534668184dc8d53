"""English and German parts of speech from the Hanover Tagger's models.

Its own decoder tries every tag at every word. Trying only a word's likely tags, remembered from one
sentence to the next, is several times faster.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

_BEAM = 9.0  # In natural logarithms of probability, as are all scores here.
_NEW_NOUN = 4.0
_UNSEEN_TRANSITION = -30.0
_LONGEST_WORD = 30  # Analysis is cubic in a word's length, and only its ending matters.


@cache
def _model(name: str) -> Any:
    from HanTa.HanoverTagger import HanoverTagger

    # Given a bare name, it would unpickle a file of that name from the current folder.
    return HanoverTagger(str(files("HanTa") / name))


@lru_cache(maxsize=100_000)
def _likely_tags(name: str, word: str, case_matters: bool) -> list[tuple[int, float]]:
    model = _model(name)
    found = model._tag_word(word, casesensitive=case_matters, conditional=True)
    scores = [(tag, score) for tag, score in found if tag != model.tag2int["UNKNOWN"]]
    noun = model.tag2int.get("NN1") or model.tag2int["NN"]
    if not scores:
        return [(noun, 0.0)]
    best, top = scores[0]
    likely = {tag: score for tag, score in scores if score >= top - _BEAM}
    if model.int2tag[best] in ("VVB", "VVI"):
        # Fields make nouns of verbs ("bash", "commit") that the model has seen only as verbs.
        likely[noun] = max(likely.get(noun, top - _NEW_NOUN), top - _NEW_NOUN)
    return list(likely.items())


def hanover_tags(name: str, text: str, spans: Sequence[tuple[int, int]]) -> list[str]:
    """The model's own tag for each word of a sentence, by Viterbi search over tag trigrams."""
    from HanTa.HanoverTagger import EMPTY, START

    model = _model(name)
    words: list[str] = []
    places, last = [], 0
    for start, end in spans:
        if words and text[last:start].strip():
            words.append(",")
        places.append(len(words))
        words.append(text[start:end].replace("’", "'")[-_LONGEST_WORD:])
        last = end

    # A path is its last tag and the path before it.
    paths: dict[tuple[int, int], tuple[float, Any]] = {(EMPTY, START): (0.0, None)}
    for place, word in enumerate([*words, "."]):
        options = _likely_tags(name, word, place > 0)
        longer: dict[tuple[int, int], tuple[float, Any]] = {}
        floor = max(score for score, _ in paths.values()) - _BEAM
        for state, (score, path) in paths.items():
            if score < floor:
                continue
            transitions = model.LP_trans_word.get(state, {})
            for tag, fit in options:
                total = score + fit + transitions.get(tag, _UNSEEN_TRANSITION)
                if (rival := longer.get((state[1], tag))) is None or total > rival[0]:
                    longer[state[1], tag] = (total, (tag, path))
        paths = longer

    _, path = max(paths.values(), key=lambda found: found[0])
    tags = []
    while path:
        tag, path = path
        tags.append(model.int2tag[tag])
    return [tags[-1 - place] for place in places]
