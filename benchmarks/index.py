"""The quality of the back-of-the-book index, and how its cost grows with the course.

Each course's keywords come from a model that saw none of that course's labels. A sample is the 100
entries whose seeded hash is smallest, so a small change to the index keeps most of it. Entries that
labels/index_sample.tsv (model-labelled) lacks are listed, and count as bad until they are labelled.
"""

import argparse
import csv
import hashlib
import re
import time
from collections.abc import Sequence
from pathlib import Path

import msgspec

from sitegen.config import IndexSettings
from sitegen.keywords.extract import find_keywords
from sitegen.keywords.forms import term_key
from sitegen.keywords.index import build_index
from sitegen.keywords.lines import find_mentions, read_lines
from sitegen.keywords.termhood import Model
from sitegen.model import IndexEntry, Keyword
from training import corpus
from training.corpus import Talk
from training.index.courses import HELD_OUT_MODELS, courses, slides

LABELS = Path(__file__).parent / "labels" / "index_sample.tsv"
SEED = "textbook"
SAMPLE = 100

Found = tuple[Talk, tuple[Keyword, ...]]


def index_of(lectures: Sequence[Found]) -> tuple[IndexEntry, ...]:
    return build_index(
        [(str(n), "en", keywords) for n, (_, keywords) in enumerate(lectures)], IndexSettings()
    )


def report_sample(name: str, indexes: Sequence[Sequence[Found]]) -> None:
    with LABELS.open(encoding="utf-8", newline="") as file:
        rows = csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        labels = {term: label == "1" for group, label, term in rows if group == name}
    terms = [entry.term for lectures in indexes for entry in index_of(lectures)]
    hours = sum(talk.duration for lectures in indexes for talk, _ in lectures) / 3600
    sample = sorted(terms, key=lambda term: hashlib.sha256(f"{SEED} {term}".encode()).digest())[:SAMPLE]
    good = sum(labels.get(term, False) for term in sample)
    print(f"{name}: {len(terms)} entries, {len(terms) / hours:.1f} an hour; {good} of {len(sample)} are good")
    if unlabelled := [term for term in sample if term not in labels]:
        print(f"  {len(unlabelled)} are not labelled: {'; '.join(unlabelled)}")


def keys_of(terms: Sequence[Keyword | IndexEntry]) -> set[str]:
    return {term_key(text, "en") for found in terms for text in (found.term, *found.aliases)}


def report_tags(lectures: Sequence[Found]) -> None:
    """A tag such as "machine learning (ML)" is spoken, or found, when either of its forms is."""
    in_index = keys_of(index_of(lectures))
    spoken = keyword_hits = index_hits = 0
    for talk, keywords in lectures:
        lines = read_lines(talk.sentences, (), "en") if talk.tags else []
        for tag in talk.tags:
            keys = {term_key(form, "en") for form in re.split(r"[()]", tag)} - {""}
            if find_mentions(lines, keys):
                spoken += 1
                keyword_hits += bool(keys & keys_of(keywords))
                index_hits += bool(keys & in_index)
    print(f"Of {spoken} spoken tags, {keyword_hits} are their lecture's keywords, {index_hits} in the index")


def report_explanations(lectures: Sequence[Found]) -> None:
    """Where people put a term in the title of just one chapter, its explanation should be in that chapter."""
    total = explained = earliest = 0
    for talk, keywords in lectures:
        titles = [" ".join(["", *(term_key(w, "en") for w in c.title.split()), ""]) for c in talk.chapters]
        for keyword in keywords:
            words = " ".join(["", *(term_key(word, "en") for word in keyword.term.split()), ""])
            named = [chapter for chapter, title in zip(talk.chapters, titles, strict=True) if words in title]
            if len(named) == 1 and len(keyword.times) > 1:
                total += 1
                explained += named[0].start - 15 <= keyword.times[0] < named[0].end
                earliest += named[0].start - 15 <= min(keyword.times) < named[0].end
    print(
        f"Of {total} keywords in a chapter's title, {explained / total:.1%} lead first to that chapter "
        f"(the earliest mention: {earliest / total:.1%})"
    )


def report_growth(lectures: Sequence[Found]) -> None:
    for size in (60, 120, 240, 480):
        started = time.process_time()
        index_of([lectures[n * 7 % len(lectures)] for n in range(size)])
        print(f"The index of {size} lectures takes {time.process_time() - started:.2f} CPU seconds")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    corpus.add_data_option(parser)
    data = parser.parse_args().data
    if not HELD_OUT_MODELS.exists():
        raise SystemExit("Run `python -m training.index` first: it fits the held-out models.")
    models = msgspec.json.decode(HELD_OUT_MODELS.read_bytes(), type=dict[str, Model])
    found, seconds = [], 0.0
    for course, talks in courses(data).items():
        for talk in talks:
            sentences, shown, started = talk.sentences, slides(talk), time.process_time()
            found.append((talk, find_keywords(sentences, shown, "en", IndexSettings(), (), models[course])))
            seconds += time.process_time() - started
    print(f"Keywords take {seconds * 3600 / sum(talk.duration for talk, _ in found):.1f} CPU seconds an hour")
    transcripts = [lecture for lecture in found if not lecture[0].deck.exists()]
    report_sample("transcripts as one course", [transcripts])
    report_sample("lectures with slides", [[lecture] for lecture in found if lecture[0].deck.exists()])
    report_tags(transcripts)
    report_explanations(transcripts)
    report_growth(transcripts)


if __name__ == "__main__":
    main()
