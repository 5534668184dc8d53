"""Glossary terms that nobody in the course says, to count false insertions with."""

import random
import re
from collections.abc import Iterable
from pathlib import Path

import pypdfium2

from benchmarks.word_errors import normalise
from sitegen.speech.soundalikes import likeness
from sitegen.text.words import stem, zipf
from training.corpus import slide_lectures

COUNT = 200
SPECIALIST = 4.0  # The Zipf frequency under which a word might be put in a glossary.


def decoys(data: Path, spoken: Iterable[str]) -> list[str]:
    """Words from other courses' decks: half are the closest sound-alikes of spoken words, half random."""
    said = re.findall(r"[a-z]+", " ".join(spoken).lower())
    runs = {"".join(said[at : at + size]) for size in (1, 2, 3) for at in range(len(said))}
    forms = {stem(word, "en") for word in [*runs, *normalise(" ".join(said))]}
    written = {
        word.lower(): word
        for talk in slide_lectures(data)
        for page in pypdfium2.PdfDocument(talk.deck)
        for word in re.findall(r"\b[A-Za-z]{4,}\b", page.get_textpage().get_text_bounded())
    }
    # Another form or spelling of a spoken word has been spoken.
    pool = sorted(
        word
        for key, word in written.items()
        if 0 < zipf(key, "en") < SPECIALIST
        and forms.isdisjoint(stem(form, "en") for form in [key, *normalise(key)])
    )
    closeness = likeness(pool, sorted(set(said))).max(axis=1)
    ranked = [pool[place] for place in (-closeness).argsort(kind="stable")]
    return ranked[: COUNT // 2] + random.Random(0).sample(ranked[COUNT // 2 :], COUNT // 2)
