import pytest

from sitegen.model import Cue, Sentence, Word
from sitegen.text.corrections import apply_replacements, doubtful_words, name_speakers
from sitegen.text.sentences import words_of

HEARD = [
    Word(1.0, 1.1, " We"),
    Word(1.1, 1.9, " use"),
    Word(2.5, 2.7, " net", 0.3),
    Word(2.7, 3.2, " logo", 0.4),
    Word(3.9, 5.0, " today."),
]


@pytest.mark.parametrize(
    ("text", "replacements", "expected"),
    [
        ("(Net logo), net logo's, net logos", {"net logo": "NetLogo"}, "(NetLogo), NetLogo's, net logos"),
        ("Heep and heep sort", {"heep": "heap", "heep sort": "heapsort"}, "Heap and heapsort"),
        ("cat and dog", {"cat": "dog", "dog": "cat"}, "dog and cat"),
        ("C or C++, don't", {"c": "Rust", "don": "Don", "t": "T"}, "Rust or C++, don't"),
        ("see plus plus a.b axb", {"see plus plus": "C++", "a.b": r"\1 $&"}, r"C++ \1 $& axb"),
        ("Well, um, yes", {"um": "", " ": "x"}, "Well, yes"),
        ("It ends, um.", {"um": ""}, "It ends."),
        ("これは二分比布です。", {"比布": "ヒープ"}, "これは二分ヒープです。"),
        ("कम कमी", {"कम": "काम"}, "काम कमी"),
        ("l'arbre bineire", {"arbre bineire": "arbre binaire"}, "l'arbre binaire"),
    ],
)
def test_replacements(text, replacements, expected):
    (sentence,) = apply_replacements([Sentence(tuple(words_of(text, 0, 5)))], replacements)
    assert sentence.text == expected


def test_a_replacement_takes_the_time_of_what_it_replaces():
    (sentence,) = apply_replacements([Sentence(tuple(HEARD), "A", True)], {"net logo": "NetLogo"})
    assert sentence == Sentence((*HEARD[:2], Word(2.5, 3.2, " NetLogo"), HEARD[4]), "A", True)


def test_an_emptied_sentence_hands_on_its_paragraph():
    sentences = [Sentence((Word(0, 1, " Um."),), "", True), Sentence(tuple(HEARD))]
    assert apply_replacements(sentences, {"um": ""}) == (Sentence(tuple(HEARD), "", True),)


MEETING = [
    Cue(0, 60, "Heaps.", "host-laptop"),
    Cue(60, 62, "Why?", "student 1"),
    Cue(62, 70, "Speed.", "Tutor B"),
]


@pytest.mark.parametrize(
    ("names", "main", "expected"),
    [
        ({}, "", ["host-laptop", "Participant", "Participant"]),
        ({"tutor b": "The tutor"}, "The lecturer", ["The lecturer", "Participant", "The tutor"]),
        ({}, "tutor b", ["Participant", "Participant", "tutor b"]),
    ],
)
def test_speakers_are_participants_unless_named(names, main, expected):
    assert [cue.speaker for cue in name_speakers(MEETING, names, main)] == expected


def test_an_unlabelled_lecturer_is_the_main_speaker_and_a_lone_one_needs_no_name():
    assert [cue.speaker for cue in name_speakers([Cue(0, 60, "Heaps."), MEETING[1]], {}, "")] == [
        "",
        "Participant",
    ]
    assert name_speakers(MEETING[:1], {}, "")[0].speaker == ""


def test_doubtful_words_come_bare_and_with_their_times():
    sentence = Sentence(
        (*HEARD, Word(6, 7, " Logo.", 0.2), Word(7, 8, " the", 0.1), Word(8, 9, " (C++),", 0.1))
    )
    found = [(word.text, word.start) for word in doubtful_words(sentence, "en")]
    assert found == [("net", 2.5), ("logo", 2.7), ("Logo", 6), ("C++", 8)]
