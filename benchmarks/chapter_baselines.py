"""The methods that MMToC's paper compares itself with, and the plainest ones."""

from dataclasses import replace

import numpy as np
from scipy import sparse
from sklearn.decomposition import LatentDirichletAllocation

from sitegen.chapters.boundaries.speech_features import usual_length
from sitegen.chapters.material import Material
from sitegen.chapters.mmtoc.cost import candidate_points, mmtoc_boundaries, mmtoc_costs, price_of
from sitegen.chapters.mmtoc.program import cheapest_partition
from sitegen.chapters.mmtoc.saliency import SalientWords, salient_words, visual_saliency
from sitegen.model import Sentence, Word
from sitegen.text.phrases import NOUNS


def _usual_count(material: Material) -> float:
    return material.transcript.duration / usual_length(material.transcript.duration)


def even_spacing(material: Material) -> list[float]:
    return list(np.linspace(0, material.transcript.duration, round(_usual_count(material)), endpoint=False))


def every_slide(material: Material) -> list[float]:
    return [slide.start for slide in material.slides]


def visual_only(material: Material) -> list[float]:
    words = SalientWords(_shown(material), {})
    return mmtoc_boundaries(material.transcript, material.slides, words, _usual_count(material))


def speech_only(material: Material) -> list[float]:
    """As in the paper, the slide changes are still the candidates."""
    wordless = [replace(slide, words=()) for slide in material.slides]
    words = salient_words(material.transcript, wordless)
    return mmtoc_boundaries(material.transcript, wordless, words, _usual_count(material))


def fixed_alpha(alpha: float, material: Material) -> list[float]:
    points, costs = mmtoc_costs(
        material.transcript, material.slides, material.salient_words, _usual_count(material)
    )
    return list(points[cheapest_partition(costs, price_of(alpha))])


def with_pronouns_resolved(material: Material) -> list[float]:
    """The plainest coreference: "it", "they" and "them" stand for the last noun."""
    original, sentences, last = material.transcript, [], ""
    for sentence, line in zip(original.sentences, original.lines, strict=True):
        text, done = "", 0
        for token in line.tokens:
            if token.tag in NOUNS:
                last = token.text
            elif token.text.lower() in ("it", "it's", "they", "they're", "them"):
                text, done = text + line.text[done : token.start] + last, token.end
        sentences.append(Sentence((Word(sentence.start, sentence.end, text + line.text[done:]),)))
    transcript = replace(original, sentences=sentences)
    words = salient_words(transcript, material.slides)
    return mmtoc_boundaries(transcript, material.slides, words, _usual_count(material))


def lda(material: Material) -> list[float]:
    transcript = material.transcript
    lines = zip(transcript.starts, transcript.lines, strict=True)
    spoken = [(start, word, 1.0) for start, line in lines for word in line.content if word]
    return _topic_changes(material, spoken + [(time, word, 1.0) for time, word, _ in _shown(material)])


def lda_with_saliency(material: Material) -> list[float]:
    uses = material.salient_words.uses
    mean = np.mean([saliency for _, _, saliency in uses])
    return _topic_changes(material, [(time, word, saliency / mean) for time, word, saliency in uses])


def _shown(material: Material) -> list[tuple[float, str, float]]:
    return [
        ((slide.start + slide.end) / 2, word, saliency)
        for slide in material.slides
        for word, saliency in visual_saliency(slide, material.transcript.language).items()
    ]


def _topic_changes(material: Material, uses: list[tuple[float, str, float]]) -> list[float]:
    """Each stretch between new slides is a document; a boundary is where the likeliest topic changes."""
    points = candidate_points(material.transcript, material.slides, _usual_count(material))
    times, words, weights = zip(*uses, strict=True)
    vocabulary, columns = np.unique(words, return_inverse=True)
    rows = np.searchsorted(points[1:-1], times, side="right")
    counts = sparse.csr_array((weights, (rows, columns)), shape=(len(points) - 1, len(vocabulary)))
    model = LatentDirichletAllocation(max(2, round(_usual_count(material) / 2)), random_state=0)
    topics = model.fit_transform(counts).argmax(axis=1)
    return list(points[1:-1][np.diff(topics) != 0])
