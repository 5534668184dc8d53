"""Which words of a caption may have been spoken in a removed stretch. Captions do not time their words."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from sitegen.model import Cue, Span, Word
from sitegen.spans import within
from sitegen.text.breaks import ends_sentence, reading_size
from sitegen.text.sentences import LONG_PAUSE, words_of_cues

FASTEST = 35.0  # Letters a second: over twice the usual pace of a lecture.
_MARGIN = 0.001  # So that a word of no length has a place too.


def doubtful_spans(
    cues: Sequence[Cue], removed: Sequence[Span], language: str, translated: bool
) -> tuple[Span, ...]:
    """The times that the transcript gives to those words."""
    timed = list(words_of_cues(cues))
    if translated:
        words = _of_whole_sentences(timed, removed, language)
    else:
        words = (word for cue, own in timed for word in _within_reach(cue, own, removed))
    return tuple((word.start - _MARGIN, word.end + _MARGIN) for word in words)


def _crosses(cue: Cue, removed: Sequence[Span]) -> bool:
    return bool(within((cue.start, cue.end), removed))


def _within_reach(cue: Cue, words: Sequence[Word], removed: Sequence[Span]) -> Iterator[Word]:
    """A word is safe only if those before or after it fill the removed time even at the fastest pace."""
    if not _crosses(cue, removed):
        return
    edges = list(accumulate((reading_size(word.text) for word in words), initial=0))
    pace = max(FASTEST, 1.5 * edges[-1] / (cue.end - cue.start))
    for word, before, through in zip(words, edges, edges[1:], strict=False):
        if within((cue.start + before / pace, cue.end - (edges[-1] - through) / pace), removed):
            yield word


def _of_whole_sentences(
    timed: Sequence[tuple[Cue, Sequence[Word]]], removed: Sequence[Span], language: str
) -> Iterator[Word]:
    """A translation reorders words, also between neighbouring captions of one sentence."""

    def runs_on(at: int) -> bool:
        if not 0 <= at < len(timed) - 1:
            return False
        (cue, words), (following, more) = timed[at : at + 2]
        ended = ends_sentence(words[-1].text, more[0].text, language)
        return not ended and following.start - cue.end < LONG_PAUSE

    for at, (cue, _) in enumerate(timed):
        if _crosses(cue, removed):
            for _, words in timed[at - runs_on(at - 1) : at + 1 + runs_on(at)]:
                yield from words
