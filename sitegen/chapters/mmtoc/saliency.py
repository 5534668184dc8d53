"""MMToC's salient words: spoken (its section 4), and joined with those on the slides (section 5)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from sitegen.chapters.transcript import Transcript
from sitegen.model import Slide
from sitegen.text.ranking import neighbours, text_rank
from sitegen.text.words import is_stop_word, stem, tokens

SYNONYMS = 5
_EVERYWHERE = 0.5  # A word heard in more than this share of the minutes is the lecture's own stop word.
_FEWEST_MINUTES = 6


@dataclass(frozen=True)
class SalientWords:
    uses: list[tuple[float, str, float]]  # A time, a stem and its saliency there.
    synonyms: dict[str, list[str]]


def content_stream(transcript: Transcript) -> list[str | None]:
    """Every word in order: the stem of a noun or adjective that can tell topics apart, or else None."""
    minutes = (transcript.starts // 60).astype(int)
    placed = {
        (word, minute)
        for line, minute in zip(transcript.lines, minutes, strict=True)
        for word in line.content
    }
    limit = max(_EVERYWHERE * len(set(minutes)), _FEWEST_MINUTES)
    spread = Counter(word for word, _ in placed)
    return [word if spread[word] <= limit else None for line in transcript.lines for word in line.content]


def spoken_saliency(stream: Sequence[str | None]) -> dict[str, float]:
    """The words whose TextRank is above one, scaled like visual saliency so that the best has one."""
    ranks = text_rank(stream)
    best = max(ranks.values(), default=1.0)
    return {word: rank / best for word, rank in ranks.items() if rank > 1}


def visual_saliency(slide: Slide, language: str) -> dict[str, float]:
    found: dict[str, float] = {}
    for word in slide.words:
        for token in tokens(word.text, language):
            if not is_stop_word(token, language) and any(map(str.isalpha, token)):
                root = stem(token, language)
                found[root] = max(found.get(root, 0.0), word.saliency)
    return found


def find_synonyms(words: set[str], stream: Sequence[str | None]) -> dict[str, list[str]]:
    """For each of `words` that is spoken, the other spoken words whose contexts are most like its own."""
    uses = Counter(word for word in stream if word is not None)
    vocabulary = list(uses)
    place = {word: at for at, word in enumerate(vocabulary)}
    pairs = np.array([(place[first], place[second]) for first, second in neighbours(stream)])
    if not len(pairs):
        return {}
    counts = sparse.csr_array((np.ones(len(pairs)), (pairs[:, 0], pairs[:, 1])), shape=(len(place),) * 2)
    contexts = (counts + counts.T) @ sparse.diags_array(1 / np.array(list(uses.values())))
    contexts = sparse.diags_array(1 / np.maximum(np.sqrt(contexts.power(2).sum(axis=1)), 1e-9)) @ contexts
    synonyms = {}
    for word in sorted(words & place.keys()):
        likeness = contexts @ contexts[[place[word]]].toarray()[0]
        likeness[place[word]] = 0
        best = np.argsort(-likeness, kind="stable")[:SYNONYMS]
        synonyms[word] = [vocabulary[at] for at in best if likeness[at] > 0]
    return synonyms


def salient_words(transcript: Transcript, slides: Sequence[Slide]) -> SalientWords:
    """Slide words and their spoken synonyms; with no words on slides, the salient spoken words."""
    stream = content_stream(transcript)
    spoken = spoken_saliency(stream)
    shown = [(slide, visual_saliency(slide, transcript.language)) for slide in slides]
    synonyms = find_synonyms({word for _, words in shown for word in words}, stream)

    uses = []
    heard = {} if any(words for _, words in shown) else spoken
    for slide, words in shown:
        for word, visual in words.items():
            group = synonyms.get(word, [])
            saliency = (visual + sum(spoken.get(other, 0.0) for other in group)) / (1 + len(group))
            uses.append(((slide.start + slide.end) / 2, word, saliency))
            for member in (word, *group):
                heard[member] = max(heard.get(member, 0.0), saliency)
    times = (
        start for start, line in zip(transcript.starts, transcript.lines, strict=True) for _ in line.stems
    )
    uses += [
        (float(time), word, heard[word])
        for time, word in zip(times, stream, strict=True)
        if word is not None and word in heard
    ]
    return SalientWords(uses, synonyms)
