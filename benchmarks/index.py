"""How well the index covers people's tags and leads to explanations, and how its cost grows with the course.

Each course's keywords come from a model that saw none of that course's labels.
"""

import argparse
import re
import time
from collections.abc import Sequence

from sitegen.config import IndexSettings
from sitegen.keywords.extract import find_keywords
from sitegen.keywords.forms import term_key
from sitegen.keywords.index import build_index
from sitegen.keywords.lines import find_mentions, read_lines
from sitegen.model import IndexEntry, Keyword
from training import corpus
from training.corpus import Talk
from training.index.courses import courses, held_out_model

Found = tuple[Talk, tuple[Keyword, ...]]


def index_of(lectures: Sequence[Found]) -> tuple[IndexEntry, ...]:
    return build_index(
        [(str(n), "en", keywords) for n, (_, keywords) in enumerate(lectures)], IndexSettings()
    )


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
    found = []
    for course, talks in courses(parser.parse_args().data).items():
        model = held_out_model(course)
        found += [
            (talk, find_keywords(talk.sentences, (), "en", IndexSettings(), (), model))
            for talk in talks
            if not talk.deck.exists()
        ]
    report_tags(found)
    report_explanations(found)
    report_growth(found)


if __name__ == "__main__":
    main()
