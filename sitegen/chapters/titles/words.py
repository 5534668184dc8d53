"""How likely each word of a chapter is to be in its title."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from sitegen.chapters.cues import KINDS, find_cues
from sitegen.chapters.headings import heading_of, heading_stems, shown_in
from sitegen.chapters.material import Material
from sitegen.chapters.mmtoc.saliency import visual_saliency
from sitegen.chapters.series import Features, Floats
from sitegen.chapters.titles.weights import TitleWeights
from sitegen.chapters.transcript import read_line
from sitegen.chapters.wording import is_vague
from sitegen.model import Span
from sitegen.text.embeddings import embed, unit_length
from sitegen.text.lexicon import everywhere
from sitegen.text.phrases import NOUNS
from sitegen.text.tagger import Tag
from sitegen.text.words import fold, has_frequencies, zipf

_MOST_WORDS = 45
_LEAD_IN = 6.0  # A topic is often named just before its chapter starts.
_UNSPOKEN = -4.5  # The log odds of a word that only a slide has.
_TELLING_CUES = ("now", "next item", "intent", "announcement", "naming", "question", "moving on")


@dataclass(frozen=True)
class ChapterWords:
    span: Span
    stems: list[str]
    features: Features
    shown: dict[str, dict[str, float]]  # For each word on the chapter's slides, its features there.
    centre: Floats | None  # The embedding of what sets the chapter apart from the lecture.


@dataclass
class _Uses:
    rows: list[int] = field(default_factory=list)
    forms: Counter[str] = field(default_factory=Counter)
    traits: Counter[str] = field(default_factory=Counter)


@lru_cache(maxsize=8000)
def meaning_of(text: str) -> Floats:
    return np.asarray(embed([text])[0])


def chapter_words(material: Material, spans: Sequence[Span]) -> list[ChapterWords]:
    transcript = material.transcript
    cues = find_cues([line.text for line in transcript.lines], transcript.language)
    telling = cues[:, [KINDS.index(kind) for kind in _TELLING_CUES]]
    places: dict[str, list[float]] = {}
    for start, line in zip(transcript.starts, transcript.lines, strict=True):
        for root in line.stems:
            places.setdefault(root, []).append(start)
    times = {root: np.array(found) for root, found in places.items()}
    return [_one_chapter(material, span, times, telling) for span in spans]


def word_chances(words: ChapterWords, weights: TitleWeights) -> dict[str, float]:
    stems, scores = words.stems, speech_scores(words, weights)
    if words.shown:
        stems, features = joint_features(words, scores)
        scores = weights.with_slides.score(features)
    return dict(zip(stems, (1 / (1 + np.exp(-scores))).tolist(), strict=True))


def speech_scores(words: ChapterWords, weights: TitleWeights) -> Floats:
    model = weights.any_language if words.centre is None else weights.english
    return model.score(words.features) if words.stems else np.zeros(0)


def joint_features(words: ChapterWords, speech: Floats) -> tuple[list[str], Features]:
    spoken = dict(zip(words.stems, speech, strict=True))
    stems = list(dict.fromkeys([*spoken, *words.shown]))
    names = next(iter(words.shown.values()))
    features: Features = {
        f"picture: {name}": np.array([words.shown.get(root, {}).get(name, 0.0) for root in stems])
        for name in names
    }
    features["speech: score"] = np.array([spoken.get(root, _UNSPOKEN) for root in stems])
    features["speech: unspoken"] = np.array([float(root not in spoken) for root in stems])
    return stems, features


def _one_chapter(material: Material, span: Span, times: dict[str, Floats], telling: Floats) -> ChapterWords:
    transcript, (start, end) = material.transcript, span
    rows = transcript.between(start - _LEAD_IN / 2, end)
    uses = _gather(material, rows)
    length = max(end - start, 1.0)
    offsets = np.maximum(transcript.starts - start, 0)

    def burst(root: str) -> float:
        count = len(uses[root].rows)
        return float(np.log1p(count) * np.log1p(count / len(times[root]) * transcript.duration / length))

    def promise(root: str) -> float:
        rarity = np.clip(6.2 - zipf(uses[root].forms.most_common(1)[0][0], transcript.language), 0.3, 2)
        return float(burst(root) * rarity * (1 + 1.5 * np.exp(-offsets[uses[root].rows[0]] / 20)))

    stems = sorted(uses, key=promise, reverse=True)[:_MOST_WORDS]
    forms = [uses[root].forms.most_common(1)[0][0] for root in stems]
    most = max((len(uses[root].rows) for root in stems), default=1)
    table = []
    for rank, (root, form) in enumerate(zip(stems, forms, strict=True)):
        found, said = uses[root], times[root]
        count, when = len(found.rows), offsets[found.rows]
        frequency = zipf(form, transcript.language) if has_frequencies(transcript.language) else 4.0
        early = np.exp(-when / 25)
        table.append(
            {
                "words: count": np.log(count),
                "words: once": count == 1,
                "words: of the most": count / most,
                "words: share": count / len(said),
                "words: burst": burst(root),
                "words: rank": np.log(rank + 1),
                "words: rate in lecture": np.log(len(said) / (transcript.duration + 60) * 600),
                "words: just before": np.log1p(np.sum((said < start - 20) & (said > start - length))),
                "words: just after": np.log1p(np.sum((said >= end) & (said < end + length))),
                "words: led in": np.any((said >= start - 20) & (said < start - _LEAD_IN)),
                "words: new": said[0] >= start - 20,
                "words: spread": len(set((when * 5 // length).tolist())) / 5,
                "words: chapter length": np.log(length / 200),
                "words: frequency": frequency,
                "words: everyday": max(frequency - 5, 0),
                "words: unknown": frequency < 1.5,
                "words: letters": np.log(min(len(form.encode()), 12)),
                "words: vague": is_vague(form, transcript.language),
                **{f"words: {name}": found.traits[name] / count for name in _TRAITS},
                "place: first use": np.log1p(when[0] / 5),
                "place: first share": when[0] / length,
                "place: opening": when[0] < 8,
                "place: early uses": np.log1p(early.sum()),
                "place: fairly early uses": np.log1p(np.exp(-when / (length / 3)).sum()),
                **{
                    f"cue: {kind}": value
                    for kind, value in zip(
                        _TELLING_CUES, (telling[found.rows] * early[:, None]).max(axis=0), strict=True
                    )
                },
            }
        )
    features: Features = {
        name: np.array([row[name] for row in table], dtype=np.float32) for name in (table[0] if table else ())
    }
    centre = None
    if material.meanings is not None and stems:
        here = material.meanings[rows.start : rows.stop]
        centre = unit_length(here.mean(axis=0) - material.meanings.mean(axis=0))
        opening = unit_length(np.exp(-offsets[rows] / 20) @ here)
        vectors = np.array([meaning_of(form) for form in forms])
        for name, target in (
            ("apart", centre),
            ("central", unit_length(here.mean(axis=0))),
            ("opening", opening),
        ):
            features[f"meaning: {name}"] = vectors @ target
            features[f"meaning: {name}, from the best"] = vectors @ target - (vectors @ target).max()
    return ChapterWords(span, stems, features, _shown_words(material, span), centre)


_TRAITS = ("noun", "adjective", "verb", "capital", "named", "in compound", "ends phrase")


def _gather(material: Material, rows: range) -> dict[str, _Uses]:
    uses: dict[str, _Uses] = {}
    language = material.transcript.language
    for row in rows:
        line = material.transcript.lines[row]
        content = [False, *(word is not None for word in line.content), False]
        for at, (token, root) in enumerate(zip(line.tokens, line.stems, strict=True)):
            if token.tag not in (Tag.OTHER, Tag.NUMBER):
                found = uses.setdefault(root, _Uses())
                found.rows.append(row)
                found.forms[fold(token.text)] += 1
                traits = (
                    token.tag in NOUNS,
                    token.tag is Tag.ADJECTIVE,
                    token.tag is Tag.VERB,
                    at > 0 and not token.text.islower() and language == "en",
                    at > 0 and line.tokens[at - 1].text in everywhere().namers,
                    content[at + 1] and (content[at] or content[at + 2]),
                    content[at + 1] and not content[at + 2],
                )
                found.traits.update(name for name, has in zip(_TRAITS, traits, strict=True) if has)
    return uses


def _shown_words(material: Material, span: Span) -> dict[str, dict[str, float]]:
    language, length = material.transcript.language, max(span[1] - span[0], 1.0)
    shown: dict[str, dict[str, float]] = {}
    blank = {
        "saliency": 0.0,
        "on show": 0.0,
        "in a heading": 0.0,
        "heads": 0.0,
        "heads the first": 0.0,
        "heads elsewhere": 0.0,
    }
    slides = shown_in(material.slides, span)
    for order, (slide, seconds) in enumerate(slides):
        line = read_line(heading_of(slide, language), language)
        heading = {
            root for token, root in zip(line.tokens, line.stems, strict=True) if token.tag is not Tag.OTHER
        }
        for root, saliency in (
            dict.fromkeys(sorted(heading), 0.0) | visual_saliency(slide, language)
        ).items():
            word = shown.setdefault(root, dict(blank))
            word["saliency"] = max(word["saliency"], saliency)
            word["on show"] += seconds / length
            if root in heading:
                word["in a heading"] = 1.0
                word["heads"] += seconds / length
                word["heads the first"] += order == 0
    for slide in material.slides:
        if slide.end <= span[0] or slide.start >= span[1]:
            for root in shown.keys() & heading_stems(slide.title, language):
                shown[root]["heads elsewhere"] = float(shown[root]["in a heading"])
    return shown
