"""Training the boundary model in three steps: phrasing, then all of speech, then speech with slides.

Each step learns from what the step before says of sources that it has not seen.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy import sparse
from sklearn.linear_model import Ridge

from sitegen.chapters.boundaries.evidence import joint_features, moments, speech_scores
from sitegen.chapters.boundaries.phrasing import gram_weight, grams, phrasing_features
from sitegen.chapters.series import Floats, shifted
from sitegen.chapters.weights import BoundaryWeights, Phrasing
from sitegen.linear import Linear
from training.chapters.fitting import Rows, fit_logistic, rounded
from training.chapters.lectures import SLIDE_SOURCE, Marked, lecture_weights
from training.chapters.scores import marks

ENGLISH_ONLY = ("phrasing", "meaning")
_FEWEST_USES = 30
_FEWEST_SOURCES = 4  # A gram that few sources use is a subject or a speaker's habit.
_NOTHING = Linear(0.0, {})


def labels(times: Floats, starts: Sequence[float]) -> Floats:
    """Each mark is shared among the moments near it, the nearest getting most."""
    shares = np.zeros(len(times))
    for mark in marks(starts):
        distances = np.abs(times - mark)
        nearness = np.exp(-distances / 2) * (distances <= 10)
        shares += nearness / max(nearness.sum(), 1e-12)
    return np.minimum(shares, 1)


class BoundaryTrainer:
    def __init__(self, lectures: list[Marked]) -> None:
        self.lectures = lectures
        self.weights = lecture_weights(lectures)
        self.labels = {one: labels(one.material.transcript.starts, one.starts) for one in lectures}
        self._index_grams()
        self._phrasings: dict[frozenset[str], tuple[Floats, Floats]] = {}

    def speech_rows(self, unseen: str = "") -> list[Rows]:
        """From every source but `unseen`."""
        rows = []
        for one in self.lectures:
            if one.source != unseen:
                by_gram, by_dimension = self._phrasing(frozenset({unseen, one.source} - {""}))
                material = one.material
                scores = self.grams[one] @ by_gram, material.meanings @ by_dimension
                features = material.speech_features | phrasing_features(*scores, material.transcript.starts)
                rows.append(Rows(features, self.labels[one], self.weights[one]))
        return rows

    def speech(self, unseen: str = "") -> BoundaryWeights:
        """Weights for speech alone, from every source but `unseen`."""
        rows = self.speech_rows(unseen)
        by_gram, by_dimension = self._phrasing(frozenset({unseen} - {""}))
        known = {gram: _short(row) for gram, row in zip(self.vocabulary, by_gram, strict=True) if row.any()}
        phrasing = Phrasing(known, [_short(row) for row in by_dimension])
        return BoundaryWeights(phrasing, fit_speech(rows), fit_speech(rows, ENGLISH_ONLY), _NOTHING)

    def slide_rows(self, speech: BoundaryWeights) -> dict[Marked, Rows]:
        """`speech` must not have seen the slide lectures."""
        rows = {}
        for one in self.lectures:
            if one.source == SLIDE_SOURCE:
                times, scores = moments(one.material, speech_scores(one.material, speech))
                rows[one] = Rows(joint_features(one.material, times, scores), labels(times, one.starts))
        return rows

    def _index_grams(self) -> None:
        found = {one: [grams(line) for line in one.material.transcript.lines] for one in self.lectures}
        uses = Counter(gram for lines in found.values() for line in lines for gram in line)
        self.vocabulary = sorted(gram for gram, count in uses.items() if count >= _FEWEST_USES)
        column = {gram: at for at, gram in enumerate(self.vocabulary)}
        self.grams = {}
        for one, lines in found.items():
            cells = [(row, column[gram]) for row, line in enumerate(lines) for gram in line if gram in column]
            rows, columns = np.array(cells).T
            values = np.array([gram_weight(line) for line in one.material.transcript.lines], dtype=np.float32)
            self.grams[one] = sparse.csr_array(
                (values[rows], (rows, columns)), shape=(len(lines), len(column))
            )

    def _phrasing(self, unseen: frozenset[str]) -> tuple[Floats, Floats]:
        if unseen not in self._phrasings:
            seen = [one for one in self.lectures if one.source not in unseen]
            targets = np.vstack([_with_neighbours(self.labels[one]) for one in seen]).astype(np.float32)
            weights = np.concatenate(
                [np.full(len(self.labels[one]), self.weights[one], np.float32) for one in seen]
            )
            uses = Counter()
            for one in seen:
                uses[one.source] += self.grams[one].count_nonzero(axis=0)
            general = sum(count > 1 for count in uses.values()) >= _FEWEST_SOURCES
            general &= sum(uses.values()) >= _FEWEST_USES
            by_gram = np.zeros((len(self.vocabulary), 3))
            table = sparse.vstack([self.grams[one] for one in seen]).tocsr()[:, general]
            by_gram[general] = Ridge(12, solver="sparse_cg", tol=1e-2).fit(table, targets, weights).coef_.T
            meanings = np.vstack([one.material.meanings - one.material.meanings.mean(axis=0) for one in seen])
            self._phrasings[unseen] = by_gram, Ridge(40, copy_X=False).fit(meanings, targets, weights).coef_.T
        return self._phrasings[unseen]


def fit_speech(rows: Sequence[Rows], without: Sequence[str] = ()) -> Linear:
    return fit_logistic(rows, 0.002, without, negatives=0.3)


def with_slides(
    speech: BoundaryWeights, rows: Sequence[Rows], without: Sequence[str] = ()
) -> BoundaryWeights:
    return replace(speech, with_slides=fit_logistic(rows, 1.0, without))


def _with_neighbours(opens: Floats) -> Floats:
    columns = [opens, *(shifted(opens, step) + shifted(opens, 2 * step) / 2 for step in (1, -1))]
    return np.stack([column - column.mean() for column in columns], axis=1)


def _short(row: Floats) -> list[float]:
    """Only the scores' standardised values are used, so the scale is free."""
    return [rounded(round(1000 * value, 1)) for value in row]
