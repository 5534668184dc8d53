"""With no picture to go by, speech is the only evidence of how much of a page the class saw."""

import re
from collections.abc import Sequence, Set
from dataclasses import replace
from itertools import accumulate, pairwise
from operator import or_

from sitegen.slides.decks.page import Page
from sitegen.text.lexicon import any_of, everywhere
from sitegen.text.words import is_stop_word, stem, tokens

SAID_OF_A_STEP = 0.5  # The share of its new words.

_ANSWER = re.compile(rf"\W*{any_of(everywhere().answers)}\s*\d*\s*(?:[:：=–—→.)-]|$)", re.I)


def terms(text: str, language: str) -> list[str]:
    return [stem(word, language) for word in tokens(text, language) if not is_stop_word(word, language)]


def last_step_said(steps: Sequence[Page], said: Set[str], language: str) -> Page:
    """The state that a build-up is heard to reach."""
    reached = steps[0]
    for before, step in pairwise(steps):
        added = set(terms(step.sheet.text, language)) - set(terms(before.sheet.text, language))
        if added and len(added & said) >= SAID_OF_A_STEP * len(added):
            reached = step
    return reached


def as_spoken(page: Page, said: Set[str], interrupted: bool, language: str) -> Page:
    """Without the lines that may never have come up and were not said, and then without its picture.

    They are an answer and what follows it, and all of a page that was up while something was removed.
    """
    lines = page.sheet.lines
    answering = accumulate((bool(_ANSWER.match(line.text)) for line in lines), or_)
    kept = []
    for line, is_answer in zip(lines, answering, strict=True):
        in_doubt = interrupted or is_answer or line.text in page.concealed
        # A bare "Answer: B" has nothing that speech could confirm.
        needed = set(terms(_ANSWER.sub("", line.text, 1) if is_answer else line.text, language))
        kept.append(not in_doubt or (bool(needed) and needed <= said))
    if all(kept) and not interrupted:
        return page
    marks = [[keep] * len(line.words) for line, keep in zip(lines, kept, strict=True)]
    return replace(page, sheet=page.sheet.keeping(marks), image="")
