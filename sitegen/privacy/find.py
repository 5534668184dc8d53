"""What looks private in a lecture's speech, slides and notes."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby

from sitegen.model import Sentence, Slide
from sitegen.privacy.details import find_details
from sitegen.privacy.finding import Finding, Kind, Where, finding_id
from sitegen.privacy.screens import kind_of_screen
from sitegen.text.speakers import PARTICIPANT


def find_private(
    sentences: Sequence[Sentence], slides: Sequence[Slide], language: str, notes: str = ""
) -> tuple[Finding, ...]:
    """One finding for each place, in order. `notes` is plain text."""
    found = [*_on_page(notes, "notes", 0, 0, language), *in_speech(sentences, language), *_turns(sentences)]
    for slide in slides:
        found += _on_page(slide.text, "slide", slide.start, slide.end, language)
    return tuple(sorted(dict.fromkeys(found), key=lambda finding: finding.start))


def in_speech(sentences: Sequence[Sentence], language: str) -> Iterator[Finding]:
    """The text is read as a whole, since a pause in a dictated number may have ended a sentence."""
    words = [word for sentence in sentences for word in sentence.words]
    text = "".join(word.text for word in words)
    ends = list(accumulate(len(word.text) for word in words))
    for detail in find_details(text, language):
        first, last = words[bisect_right(ends, detail.start)], words[bisect_right(ends, detail.end - 1)]
        said = text[detail.start : detail.end]
        yield Finding(finding_id(detail.value), detail.kind, "speech", first.start, last.end, said)


def _on_page(text: str, where: Where, start: float, end: float, language: str) -> Iterator[Finding]:
    """A private screen is one finding, whatever addresses and numbers are on it."""
    if kind := kind_of_screen(text, language):
        yield Finding(finding_id(text), kind, where, start, end, text)
        return
    for detail in find_details(text, language):
        yield Finding(
            finding_id(detail.value), detail.kind, where, start, end, text[detail.start : detail.end]
        )


def _turns(sentences: Sequence[Sentence]) -> Iterator[Finding]:
    talk: dict[str, float] = defaultdict(float)
    for sentence in sentences:
        if sentence.speaker != PARTICIPANT:
            talk[sentence.speaker] += sentence.end - sentence.start
    main = max(talk, key=talk.__getitem__, default="")
    for speaker, run in groupby(sentences, key=lambda sentence: sentence.speaker):
        if speaker not in (main, ""):
            turn = list(run)
            said = " ".join(sentence.text for sentence in turn)
            yield Finding(finding_id(said), Kind.TURN, "speech", turn[0].start, turn[-1].end, said)
