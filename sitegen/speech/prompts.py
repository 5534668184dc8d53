"""What Whisper is told before each window: the terms on the slides nearby."""

from collections.abc import Sequence

from sitegen.model import Span
from sitegen.speech.terms import Term

MOST_TERMS = 24


def prompt(terms: Sequence[Term], span: Span) -> str:
    """The weightiest terms come last, where they survive a cut."""
    ranked = sorted(terms, key=lambda term: (term.weight / (1 + term.distance(span) / 30), term.text))
    return ", ".join(term.text for term in ranked[-MOST_TERMS:]) + "." if ranked else ""
