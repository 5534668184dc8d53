"""Training the boundary model in three steps: phrasing, then all of speech, then speech with slides.

Each step learns from what the step before says of sources that it has not seen.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np
from scipy import sparse
from sklearn.linear_model import Ridge

from sitegen.chapters.boundaries.evidence import joint_features, moments, speech_scores
from sitegen.chapters.boundaries.learning import Choice, fit_choices, nearness
from sitegen.chapters.boundaries.phrasing import gram_table, phrasing_features
from sitegen.chapters.series import Features, Floats, shifted
from sitegen.chapters.weights import BoundaryWeights, Phrasing
from sitegen.linear import Linear
from training.chapters.examples import FOLDS, Example
from training.chapters.fitting import rounded
from training.chapters.lectures import Marked
from training.corpus import LANGUAGE

Rows = list[tuple[Choice, Features]]

ENGLISH_ONLY = ("phrasing", "meaning")
_FEWEST_USES = 40
_FEWEST_SOURCES = 6  # A gram that few sources use is a subject or a speaker's habit.
_GRAM_PENALTY = 15
_MEANING_PENALTY = 40
_SPEECH_PENALTY = 1000
_SLIDE_PENALTY = 1
_NOTHING = Linear(0.0, {})


class BoundaryTrainer:
    def __init__(self, examples: list[Example]) -> None:
        self.examples = examples
        self.embedded = [one for one in examples if one.material.meanings is not None]
        texts = [one.material.transcript.texts for one in examples]
        self.vocabulary, tables = gram_table(texts, LANGUAGE, _FEWEST_USES)
        self.grams = dict(zip(examples, tables, strict=True))
        self._phrasings: dict[frozenset[str], tuple[Floats, Floats]] = {}

    def speech_rows(self, unseen: Collection[str] = ()) -> Rows:
        """From every source but the `unseen`."""
        rows = []
        for one, weight in _weighted(self.embedded, unseen).items():
            material, starts = one.material, one.material.transcript.starts
            fold = next(fold for fold in FOLDS if one.source in fold)
            by_gram, by_dimension = self._phrasing(frozenset({*unseen, *fold}))
            features = {
                name: values * (one.timed or not name.startswith("sound"))
                for name, values in material.speech_features.items()
            } | phrasing_features(self.grams[one] @ by_gram, material.meanings @ by_dimension, starts)
            rows.append((Choice(starts, one.starts, weight), features))
        return rows

    def speech(self, unseen: Collection[str] = ()) -> BoundaryWeights:
        """Weights for speech alone, from every source but the `unseen`."""
        rows = self.speech_rows(unseen)
        by_gram, by_dimension = self._phrasing(frozenset(unseen))
        known = {gram: _short(row) for gram, row in zip(self.vocabulary, by_gram, strict=True)}
        phrasing = Phrasing({g: row for g, row in known.items() if any(row)}, list(map(_short, by_dimension)))
        return BoundaryWeights(phrasing, fit_speech(rows), fit_speech(rows, ENGLISH_ONLY), _NOTHING)

    def _phrasing(self, unseen: frozenset[str]) -> tuple[Floats, Floats]:
        if unseen not in self._phrasings:
            seen = _weighted(self.examples, unseen)
            uses = Counter()
            for one in seen:
                uses[one.source] += np.bincount(self.grams[one].indices, minlength=len(self.vocabulary))
            general = sum(count > 1 for count in uses.values()) >= min(_FEWEST_SOURCES, len(uses) - 1)
            table = sparse.vstack([self.grams[one] for one in seen], format="csr")[:, general]
            by_gram = np.zeros((len(self.vocabulary), 3))
            ridge = Ridge(_GRAM_PENALTY, solver="sparse_cg", tol=1e-2)
            by_gram[general] = ridge.fit(table, *_targets(seen)).coef_.T
            seen = _weighted(self.embedded, unseen)
            meanings = np.vstack([one.material.meanings - one.material.meanings.mean(axis=0) for one in seen])
            by_dimension = Ridge(_MEANING_PENALTY, copy_X=False).fit(meanings, *_targets(seen)).coef_.T
            self._phrasings[unseen] = by_gram, by_dimension
        return self._phrasings[unseen]


def fit_speech(rows: Rows, without: Sequence[str] = ()) -> Linear:
    return _fit(rows, _SPEECH_PENALTY, without)


def slide_rows(speech: BoundaryWeights, lectures: Sequence[Marked]) -> Rows:
    rows = []
    for one in lectures:
        times, scores = moments(one.material, speech_scores(one.material, speech))
        rows.append((Choice(times, one.starts), joint_features(one.material, times, scores)))
    return rows


def with_slides(speech: BoundaryWeights, rows: Rows) -> BoundaryWeights:
    return replace(speech, with_slides=_fit(rows, _SLIDE_PENALTY))


def _fit(rows: Rows, penalty: float, without: Sequence[str] = ()) -> Linear:
    """`without` names groups of features to leave out."""
    names = [name for name in rows[0][1] if name.split(":")[0] not in without]
    table = np.vstack([np.array([features[name] for name in names], np.float32).T for _, features in rows])
    spread = table.std(axis=0) + 1e-3
    slopes = fit_choices([choice for choice, _ in rows], (table - table.mean(axis=0)) / spread, penalty)
    return Linear(0.0, dict(zip(names, map(rounded, slopes / spread), strict=True)))


def _weighted(examples: Sequence[Example], unseen: Collection[str]) -> dict[Example, float]:
    """A source with more marks counts for more, but not in proportion."""
    marks = Counter()
    for one in examples:
        marks[one.source] += len(one.starts)
    return {one: (230 / marks[one.source]) ** 0.5 for one in examples if one.source not in unseen}


def _targets(examples: dict[Example, float]) -> tuple[Floats, Floats]:
    """For each sentence, how far a chapter starts at it, just after it and just before it; and its weight."""
    targets, weights = [], []
    for one, weight in examples.items():
        near = nearness(Choice(one.material.transcript.starts, one.starts)) ** 2
        opens = np.minimum((near / near.sum(axis=1, keepdims=True)).sum(axis=0), 1)
        columns = [opens, *(shifted(opens, step) + shifted(opens, 2 * step) / 2 for step in (1, -1))]
        targets.append(np.stack([column - column.mean() for column in columns], axis=1))
        weights.append(np.full(len(opens), weight))
    return np.vstack(targets, dtype=np.float32), np.concatenate(weights, dtype=np.float32)


def _short(row: Floats) -> list[float]:
    """Only the scores' standardised values are used, so the scale is free."""
    return [round(1000 * value) for value in row]
