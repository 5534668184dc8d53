from itertools import accumulate

from hypothesis import given
from hypothesis import strategies as st

from sitegen.course.trim import trim_sentences
from sitegen.model import Cue, Sentence, Timeline, Word
from sitegen.spans import without
from sitegen.text.crossing import doubtful_spans
from sitegen.text.sentences import sentences_from_cues

WHOLE = Timeline(((0, 1000),))
LONG = "A heap keeps the smallest key at its root, and every parent is below both of its children."


def left(cues, removed, translated=False):
    spans = without(WHOLE.kept, [removed, *doubtful_spans(cues, [removed], "en", translated)])
    return " ".join(each.text for each in trim_sentences(sentences_from_cues(cues, "en"), WHOLE, spans))


def test_a_caption_with_a_pause_gives_away_nothing():
    assert left([Cue(10, 25, "Zebulon failed the midterm again. Right, back to heaps.")], (9, 15)) == ""


def test_a_short_text_in_a_long_caption_may_be_spoken_at_its_end():
    assert left([Cue(10, 25, "Zebulon failed.")], (20, 30)) == ""


def test_a_caption_that_another_overlaps_is_judged_by_its_own_end():
    assert left([Cue(10, 25, "Zebulon failed."), Cue(11, 12, "Who?")], (20, 30)) == "Who?"


def test_only_the_words_within_reach_of_the_edge_go():
    assert left([Cue(10, 16.4, LONG)], (16, 30)) == LONG.removesuffix(" its children.")
    assert left([Cue(9.8, 16, LONG)], (0, 10)) == LONG.removeprefix("A heap ")
    assert left([Cue(10, 16, LONG)], (16, 30)) == LONG


def test_a_translation_loses_the_whole_sentence():
    cues = [
        Cue(0, 4, "Hello."),
        Cue(4, 8, "It is Zebulon who"),
        Cue(8, 12.1, "failed."),
        Cue(20, 24, "Next."),
    ]
    assert left(cues, (12, 20), translated=True) == "Hello. Next."


def test_a_recognised_word_across_an_edge_goes():
    words = (Word(0, 1.03, " Thanks"), Word(1.03, 2.4, " Zebulon"), Word(2.4, 3, " again"))
    trimmed = trim_sentences([Sentence(words)], WHOLE, [(0, 1), (1.2, 9)])
    assert [sentence.text for sentence in trimmed] == ["Thanks", "again"]


@given(
    st.lists(st.tuples(st.floats(0.2, 0.8), st.sampled_from([0, 0, 0, 0.5, 6])), min_size=1, max_size=30),
    st.integers(1, 12),
    st.integers(0, 20),
    st.integers(1, 10),
)
def test_at_any_pace_and_with_any_pauses_no_word_from_inside_is_left(timings, size, start, seconds):
    starts = accumulate((length + pause for length, pause in timings), initial=0)
    words = [
        Word(at, at + own[0], f" w{n:02}") for n, (at, own) in enumerate(zip(starts, timings, strict=False))
    ]
    groups = [words[first : first + size] for first in range(0, len(words), size)]
    cues = [Cue(own[0].start, own[-1].end, "".join(word.text for word in own)) for own in groups]
    inside = {word.text.strip() for word in words if word.start < start + seconds and start < word.end}
    assert not inside & set(left(cues, (start, start + seconds)).split())
