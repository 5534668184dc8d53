"""The methods that MMToC's paper compares itself with, and the plainest ones."""

from dataclasses import replace

import numpy as np
from scipy import sparse
from sklearn.decomposition import LatentDirichletAllocation

from sitegen.chapters.material import Material
from sitegen.chapters.mmtoc import candidate_points, mmtoc_boundaries
from sitegen.chapters.saliency import SalientWords, salient_words, visual_saliency
from sitegen.chapters.speech_features import usual_length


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
