"""A built site's chapters for course lecture 01, against its author's sections. Nothing is trained on it."""

import argparse
import json
from pathlib import Path
from statistics import fmean

from training import corpus
from training.chapters.scores import boundary_f1, marks, rouge_1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    corpus.add_data_option(parser)
    parser.add_argument("site", type=Path, help="what `sitegen build DATA/course -o SITE` wrote")
    arguments = parser.parse_args()
    found = json.loads(next(arguments.site.glob("lectures/01*/lecture.json")).read_text(encoding="utf-8"))[
        "chapters"
    ]
    true = json.loads((arguments.data / "references" / "01.chapters.json").read_text(encoding="utf-8"))
    overlaps = []
    for section in true[1:]:  # The first is the title slide, which is over before marks are scored.
        title = [chapter["title"] for chapter in found if chapter["start"] <= section["start"] + 10][-1]
        overlaps.append(rouge_1(title, section["title"]))
        print(f"{section['start']:6.0f} s  {section['title']:32} {title}")
    ours, theirs = ([mark["start"] for mark in group] for group in (found, true))
    print(f"{len(marks(ours))} boundaries found, {len(marks(theirs))} marked")
    print(f"F1 within 10 s: {boundary_f1(ours, theirs):.3f}")
    print(f"ROUGE-1 F of the titles: {fmean(overlaps):.3f}")


if __name__ == "__main__":
    main()
