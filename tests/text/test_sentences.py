from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitegen.model import Cue, Sentence, Word
from sitegen.text.breaks import reading_size
from sitegen.text.cues import make_cues
from sitegen.text.sentences import sentences_from_cues, sentences_from_words, words_of


def said(text, language="en", start=0.0):
    return sentences_from_words(words_of(text, start, start + reading_size(text) / 15), language)


def texts(items):
    return [item.text for item in items]


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        (
            "en",
            ["Dr. Smith ran it on A. W. S. for 3.5 days, e.g. Monday.", "Why?", '"It works."', "So it does."],
        ),
        ("en", ["Call that point B.", "The next is... well, harder."]),
        ("en", ["it is lower case.", "it still ends."]),
        ("de", ["Am 3. Mai kommt z. B. der Baum.", "Gut."]),
        ("es", ["¿Qué es un árbol?", "Lo dijo la Dra. Ruiz."]),
        ("hi", ["यह एक पेड़ है।", "क्या आप तैयार हैं?"]),
        ("ar", ["هل أنت مستعد؟", "نعم."]),
    ],
)
def test_sentences_by_punctuation(language, expected):
    assert texts(said(" ".join(expected), language)) == expected


def test_japanese_gains_no_spaces():
    cues = [Cue(0, 3, "これは二分ヒープです。「根は最小？」と\n聞かれ"), Cue(3, 5, "ました。Webで試します。")]
    assert texts(sentences_from_cues(cues, "ja")) == [
        "これは二分ヒープです。",
        "「根は最小？」と聞かれました。",
        "Webで試します。",
    ]


def test_without_punctuation_pauses_and_openers_divide():
    first = "a heap is a tree in which every parent is smaller than its children"
    second = "we keep that tree in an array one level after another from left to right with no gaps anywhere"
    third = "so the children of a node are found by doubling its index and adding one or two to the result"
    words = [*words_of(first, 0, 4), *words_of(f"{second} {third}", 5, 17)]
    assert texts(sentences_from_words(words, "en")) == [first, second, third]


def test_unpunctuated_hindi_and_japanese_end_on_their_verbs():
    for language, sentence, space in [
        ("hi", "हर पेड़ की एक जड़ होती है", " "),
        ("ja", "木の根には最小の値が入ります", ""),
    ]:
        found = texts(said(space.join([sentence] * 20), language))
        assert len(found) > 2
        assert all(text.endswith(sentence) for text in found)


def test_speakers_and_long_pauses_open_paragraphs():
    talk = "This sentence is only here to fill some room. " * 3
    cues = [Cue(0, 9, talk, "A"), Cue(20, 22, "After the break", "A"), Cue(22, 23, "why?", "B")]
    sentences = sentences_from_cues(cues, "en")
    assert [s.opens_paragraph for s in sentences] == [True, False, False, True, True]
    assert [s.speaker for s in sentences] == list("AAAAB")


def test_a_long_monologue_has_paragraphs():
    sentences = said("This sentence is only here to fill some room. " * 100)
    starts = [at for at, sentence in enumerate(sentences) if sentence.opens_paragraph]
    assert all(6 <= b - a <= 18 for a, b in pairwise([*starts, 100]))


def test_a_cue_left_on_screen_does_not_stretch_its_words():
    assert sentences_from_cues([Cue(0, 600, "See you later.")], "en")[0].end < 5


TEXT = st.text("ab .,?木はー。\n", max_size=60)
TIME = st.integers(0, 100).map(float)


@given(st.lists(st.builds(lambda a, b, text: Cue(a, a + b, text), TIME, TIME, TEXT), max_size=8))
def test_cues_keep_their_letters_and_run_forwards(cues):
    sentences = sentences_from_cues(cues, "en")
    ordered = sorted(cues, key=lambda cue: cue.start)
    assert "".join("".join(texts(sentences)).split()) == "".join("".join(texts(ordered)).split())
    times = [time for sentence in sentences for word in sentence.words for time in (word.start, word.end)]
    assert all(a <= b + 0.0011 for a, b in pairwise(times))


def test_captions_break_at_natural_places():
    text = (
        "When the new key is smaller than its parent, we swap the two and look again. "
        "That takes logarithmic time in the height of the tree."
    )
    assert texts(make_cues(said(text), "en")) == [
        "When the new key is smaller\nthan its parent,",
        "we swap the two and look again.",
        "That takes logarithmic time\nin the height of the tree.",
    ]


def test_captions_do_not_span_speakers_or_silences():
    sentences = [*said("Any questions"), *said("None at all.", start=4.5)]
    sentences.append(Sentence(tuple(words_of("Me.", 5.3, 5.5)), "B"))
    cues = make_cues(sentences, "en")
    assert [(cue.speaker, cue.text) for cue in cues] == [
        ("", "Any questions"),
        ("", "None at all."),
        ("B", "Me."),
    ]
    assert all(cue.end - cue.start >= 0.999 for cue in cues)


WORDS = [
    " a",
    " heap",
    " tree,",
    " ends.",
    " logarithmically",
    "二分ヒープは",
    " https://example.org/" + "x" * 70,
]


@given(
    st.lists(
        st.tuples(st.sampled_from(WORDS), st.sampled_from([0, 0, 0.2, 3, 30]), st.sampled_from([1, 1, 30]))
    )
)
def test_captions_keep_their_limits_and_every_letter(parts):
    words, time = [], 0.0
    for text, pause, slowness in parts:
        words.append(Word(time + pause, time := time + pause + slowness * len(text) / 18, text))
    cues = make_cues(sentences_from_words(words, "en"), "en")
    assert "".join("".join(texts(cues)).split()) == "".join("".join(texts(words)).split())
    assert all(0.999 <= cue.end - cue.start <= 7.001 for cue in cues)
    assert all(a.end <= b.start for a, b in pairwise(cues))
    for lines in (cue.text.split("\n") for cue in cues):
        assert len(lines) <= 2
        assert max(map(reading_size, lines)) <= 42
