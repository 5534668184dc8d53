"""Fit the model that tells index terms from other phrases, and write it into the package.

The labels (labels.tsv) are model-labelled: 1 where the index of a textbook on the
course's subject would list the phrase as it stands. Those of "other-subjects" come from no lecture;
they keep the model from learning that only computing has terms.
"""

import argparse
import csv
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from sitegen.keywords import termhood
from sitegen.keywords.extract import shortlist, shortlist_size
from sitegen.keywords.forms import term_key
from sitegen.keywords.lines import read_lines
from sitegen.keywords.meaning import Meaning, meanings, phrase_meaning
from sitegen.keywords.termhood import Model
from sitegen.linear import Linear
from training import corpus
from training.index.courses import HELD_OUT_MODELS, SCORING_ONLY, courses, slides

LABELS = Path(__file__).parent / "labels.tsv"
_NO_LECTURE = "other-subjects"
_FEATURE_SCALE = 0.3  # Against the vector's unit length: it sets how hard each is regularised.


class Example(NamedTuple):
    course: str
    good: bool
    usage: dict[str, float]
    meaning: Meaning


def examples(data: Path) -> list[Example]:
    """Each labelled phrase as the lecture that says it most often uses it."""
    with LABELS.open(encoding="utf-8", newline="") as file:
        rows = list(csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    labels = {(course, term_key(term, "en")): label == "1" for course, label, term in rows}
    found: dict[tuple[str, str], Example] = {}
    for course, talks in courses(data).items():
        for talk in talks if course not in SCORING_ONLY else ():
            lines = read_lines(talk.sentences, slides(talk), "en")
            # Labelled phrases count wherever they rank, or each fit would narrow what the next one sees.
            ranked = shortlist(lines, "en", termhood.bundled_model(), None)
            size = shortlist_size(talk.duration / 3600)
            terms = {
                key: ranked[key] for rank, key in enumerate(ranked) if rank < size or (course, key) in labels
            }
            meant = meanings([t.text for t in terms.values()])
            for (key, term), meaning in zip(terms.items(), meant, strict=True):
                known = found.get((course, key))
                if (course, key) in labels and (not known or known.usage["count"] < term.features["count"]):
                    found[course, key] = Example(course, labels[course, key], dict(term.features), meaning)
    others = [
        Example(course, label == "1", {}, phrase_meaning(term.lower()))
        for course, label, term in rows
        if course == _NO_LECTURE
    ]
    return [*found.values(), *others]


def fit(found: Sequence[Example]) -> Model:
    used = [example for example in found if example.usage]
    usage, _ = _regress([e.usage for e in used], np.zeros((len(used), 0)), [e.good for e in used])
    english, meaning = _regress(
        [e.usage | e.meaning.features | {"no_lecture": not e.usage} for e in found],
        np.array([e.meaning.vector for e in found]),
        [e.good for e in found],
    )
    return Model(usage, english, meaning)


def _regress(
    features: Sequence[dict[str, float]], vectors: np.ndarray, good: Sequence[bool]
) -> tuple[Linear, tuple[float, ...]]:
    """Weights for the unscaled features, and for the vectors. A feature that is lacking counts as average."""
    names = list(features[0])
    table = np.array([[row.get(name, np.nan) for name in names] for row in features], dtype=float)
    mean, scale = np.nanmean(table, axis=0), np.maximum(np.nanstd(table, axis=0), 0.02) / _FEATURE_SCALE
    fitted = LogisticRegression(max_iter=500).fit(np.c_[np.nan_to_num((table - mean) / scale), vectors], good)
    weights = fitted.coef_[0, : len(names)] / scale
    model = Linear(
        round(float(fitted.intercept_[0] - weights @ mean), 4),
        {name: round(float(w), 4) for name, w in zip(names, weights, strict=True) if name != "no_lecture"},
    )
    return model, tuple(fitted.coef_[0, len(names) :].round(3).tolist())


def held_out_models(found: Sequence[Example]) -> dict[str, Model]:
    """For each course, a model that saw none of its labels."""
    names = sorted({example.course for example in found} - {_NO_LECTURE})
    return {name: fit([example for example in found if example.course != name]) for name in names}


def report(found: Sequence[Example], models: dict[str, Model]) -> None:
    used = [example for example in found if example.usage]
    usage = [models[e.course].usage_odds(e.usage) for e in used]
    english = [models[e.course].english_odds(e.usage, e.meaning) for e in used]
    scores = {
        "tf-idf": [e.usage["tf_idf"] for e in used],
        "TermExtract (count times left-right)": [e.usage["count"] + e.usage["left_right"] for e in used],
        "usage model": usage,
        "usage and meaning": english,
    }
    print(f"Area under the ROC curve on {len(used)} phrases, each course by a model that never saw it:")
    for name, values in scores.items():
        print(f"  {roc_auc_score([e.good for e in used], values):.3f}  {name}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    corpus.add_data_option(parser)
    found = examples(parser.parse_args().data)
    models = held_out_models(found)
    report(found, models)
    HELD_OUT_MODELS.parent.mkdir(exist_ok=True)
    HELD_OUT_MODELS.write_bytes(msgspec.json.encode(models))
    Path(termhood.__file__).with_name(termhood.MODEL_FILE).write_bytes(
        msgspec.json.encode(fit(found)) + b"\n"
    )


if __name__ == "__main__":
    main()
