"""MMToC's key phrases: the commonest phrases around a chapter's most salient words (section 7)."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from sitegen.chapters.headings import shown_in
from sitegen.chapters.mmtoc.saliency import content_stream, spoken_saliency, visual_saliency
from sitegen.chapters.titles.phrases import noun_phrases
from sitegen.chapters.transcript import StemmedLine, Transcript, read_line
from sitegen.chapters.wording import usual_spelling
from sitegen.model import Slide, Span
from sitegen.text.words import zipf

KEY_PHRASES = 3
_SALIENT_WORDS = 10  # The paper keeps five, which often all belong to one phrase.
_WORTHWHILE = 0.15  # Of the first phrase's merit.
_EVERYDAY = 0.7


def key_phrases(
    transcript: Transcript, slides: Sequence[Slide], spans: Sequence[Span]
) -> list[tuple[str, ...]]:
    spoken = spoken_saliency(content_stream(transcript))
    uses = Counter(word for line in transcript.lines for word in line.content)
    found = []
    for span in spans:
        lines = [transcript.lines[at] for at in transcript.between(*span)]
        shown = [slide for slide, _ in shown_in(slides, span)]
        here = Counter(word for line in lines for word in line.content if word)
        # A word that is salient all through the lecture says little about one chapter.
        saliency = {
            word: (0.1 + spoken.get(word, 0.0)) ** 0.5 * count / uses[word] * (1 - 0.6**count)
            for word, count in here.items()
        }
        visual: dict[str, float] = {}
        for slide in shown:
            for word, value in visual_saliency(slide, transcript.language).items():
                visual[word] = max(value, visual.get(word, 0.0))
        for word, value in visual.items():
            saliency[word] = saliency.get(word, 0.0) + value * (0.5 if word in here else 0.25)
        lines += [read_line(text, transcript.language) for slide in shown for text in _legible(slide)]
        found.append(_best_phrases(lines, saliency, transcript.language))
    return found


def _legible(slide: Slide) -> Iterator[str]:
    for _, group in groupby(slide.words, key=lambda word: word.line):
        words = list(group)
        if min(word.confidence for word in words) >= 0.8:
            yield " ".join(word.text for word in words)


def _best_phrases(lines: Sequence[StemmedLine], saliency: dict[str, float], language: str) -> tuple[str, ...]:
    forms: dict[tuple[str, ...], Counter[str]] = {}
    whole: defaultdict[tuple[str, ...], float] = defaultdict(float)
    for line in lines:
        for phrase in noun_phrases(line, language):
            forms.setdefault(phrase.stems, Counter())[phrase.text] += 1
            whole[phrase.stems] += phrase.whole / (3 if phrase.doubtful else 1)
    usable = {word for stems in forms for word in stems}
    salient = set(sorted(usable & saliency.keys(), key=lambda word: (-saliency[word], word))[:_SALIENT_WORDS])

    def commonness(stems: tuple[str, ...]) -> float:
        """How far a single word is above the frequency of a technical term."""
        return max(0.0, zipf(next(iter(forms[stems])), language) - 4.2) if len(stems) == 1 else 0.0

    def merit(stems: tuple[str, ...]) -> float:
        count = forms[stems].total()
        weight = sum(saliency.get(word, 0.0) for word in stems)

        return float(
            weight * (1 - 0.7 ** (count - 0.7)) * (0.5 + whole[stems] / count) / (1 + 2 * commonness(stems))
        )

    chosen: list[tuple[str, ...]] = []
    for stems in sorted(
        (key for key in forms if whole[key] >= 1 and salient & set(key)), key=merit, reverse=True
    ):
        if chosen and (merit(stems) < _WORTHWHILE * merit(chosen[0]) or commonness(stems) > _EVERYDAY):
            continue
        if len(chosen) < KEY_PHRASES and not any(
            set(stems) <= set(old) or set(old) <= set(stems) for old in chosen
        ):
            chosen.append(stems)
    return tuple(usual_spelling(forms[stems].elements()) for stems in chosen)
