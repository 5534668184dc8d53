import random
from itertools import groupby

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitegen.model import Prosody, Sentence, Slide, Summary
from sitegen.summary.score import summarise
from sitegen.text.sentences import words_of

NOUNS = ["heap", "array", "pointer", "compiler", "kernel", "matrix", "vector", "graph", "queue", "cache"]
PLAIN = "The pointer then moves along the array by one step."


def speech(lines, seconds=4.0, pauses=None, speakers=None):
    sentences, time = [], 0.0
    for place, text in enumerate(lines):
        time += (pauses or {}).get(place, 0.3)
        sentences.append(
            Sentence(tuple(words_of(text, time, time + seconds)), speakers[place] if speakers else "")
        )
        time += seconds
    return sentences


def lecture(count):
    chance = random.Random(0)
    return speech(["The {} gives the {} to the {}.".format(*chance.sample(NOUNS, 3)) for _ in range(count)])


def importance(sentences, slides=(), prosody=None):
    return summarise(sentences, slides, [0.0], prosody, "en").importance


def with_middle(text, **options):
    return speech([PLAIN] * 30 + [text] + [PLAIN] * 30, **options)


def voice(sentences, pitch, power):
    """A steady voice for each sentence, from a function of its position."""
    places = [max(sum(s.start <= frame / 10 for s in sentences) - 1, 0) for frame in range(3000)]
    return Prosody(0.1, tuple(map(pitch, places)), tuple(map(power, places)))


@pytest.mark.parametrize("level", [10, 25, 33, 75])
def test_each_summary_has_its_length_and_plays_in_runs(level):
    chosen = [found <= level for found in summarise(lecture(400), (), [0, 600], None, "en").level]
    assert sum(chosen) / 4 == pytest.approx(level, abs=1)
    assert min(len(list(run)) for kept, run in groupby(chosen) if kept) >= 2


def test_every_chapter_is_in_the_quarter_even_one_of_small_talk():
    chatter = ["Okay.", "Sorry about that, can you hear me now?", "Right."]
    sentences = speech([sentence.text for sentence in lecture(100)] + chatter + ["Yes."] * 3)
    levels = summarise(sentences, (), [0, sentences[100].start, sentences[103].start], None, "en").level
    assert levels[101] == min(levels[103:]) == 25


@pytest.mark.parametrize(("text", "change"), [("Remember, ", 1), ("Sorry, ", -1)])
def test_cue_phrases(text, change):
    scores = importance(with_middle(text + PLAIN))
    assert (scores[30] - scores[29]) * change > 0.05


def test_the_lectures_own_terms_outweigh_small_talk():
    scores = importance(with_middle("The weather then turned cold in the town by the sea."))
    assert scores[30] < scores[29] - 0.1


def test_words_of_the_slide_on_show_count():
    sentences = with_middle(PLAIN)
    shown = Slide(sentences[30].start, sentences[30].end, "Pointers", "Pointers\nArrays", "")
    scores = importance(sentences, [shown])
    assert scores[30] == max(scores)


def test_a_chapters_opening_counts():
    sentences = with_middle(PLAIN)
    scores = summarise(sentences, (), [0, sentences[30].start], None, "en").importance
    assert scores[30] > scores[29] + 0.1


@pytest.mark.parametrize(("hertz", "decibels"), [(170, -30), (120, -20)])
def test_a_raised_voice_counts(hertz, decibels):
    sentences = with_middle(PLAIN)
    prosody = voice(sentences, lambda n: hertz if n == 30 else 120, lambda n: decibels if n == 30 else -30)
    scores = importance(sentences, prosody=prosody)
    assert scores[30] > scores[29] + 0.05


def test_a_speaker_with_a_higher_voice_is_not_more_important():
    sentences = speech([PLAIN] * 60, speakers=["", "Participant"] * 30)
    prosody = voice(sentences, lambda n: (110, 220)[n % 2], lambda n: (-30, -20)[n % 2])
    assert importance(sentences, prosody=prosody) == importance(sentences)


@pytest.mark.parametrize(
    "sentences", [with_middle("The pointer moves."), with_middle(PLAIN, pauses={30: 6, 31: 6})]
)
def test_short_and_isolated_sentences_are_deleted(sentences):
    summary = summarise(sentences, (), [0], None, "en")
    assert summary.importance[30] == 0
    assert summary.level[30] > 33


def test_no_sentences():
    assert summarise((), (), (), None, "en") == Summary((), ())


@given(
    st.lists(
        st.sampled_from([PLAIN, "Okay.", "♪", "配列とは要素を並べたものです。"]), min_size=1, max_size=40
    ),
    st.sampled_from([0.0, 2.0, 40.0]),
    st.lists(st.floats(0, 100), max_size=8),
    st.sampled_from(["en", "ja", "xh"]),
)
def test_any_lecture_gets_a_summary_that_covers_its_chapters(lines, seconds, starts, language):
    sentences = speech(lines, seconds)
    summary = summarise(sentences, (), starts, Prosody(0.1, (0, 120), (-90, -20)), language)
    assert len(summary.level) == len(summary.importance) == len(lines)
    assert all(0 <= score <= 1 for score in summary.importance)
    assert 10 in summary.level
    chapters = [sum(start <= (s.start + s.end) / 2 for start in starts) for s in sentences]
    assert {chapter for chapter, level in zip(chapters, summary.level, strict=True) if level <= 25} == set(
        chapters
    )
