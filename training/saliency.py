"""Fitting the weights of a slide word's saliency features."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from sklearn.svm import LinearSVC

from sitegen.slides.saliency import Table


def learn_weights(slides: Sequence[tuple[Table, NDArray[np.bool_]]], cost: float = 1.0) -> Table:
    """Rank-SVM: weights under which each slide's salient words outscore its other words."""
    differences = np.concatenate(
        [(table[salient, None] - table[~salient]).reshape(-1, table.shape[1]) for table, salient in slides]
    )
    # The classifier needs two classes, and a pair reversed is the same constraint.
    signs = np.resize([1, -1], len(differences))
    machine = LinearSVC(C=cost, loss="squared_hinge", dual=False, fit_intercept=False)
    weights: Table = machine.fit(differences * signs[:, None], signs).coef_[0]
    return weights
