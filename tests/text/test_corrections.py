import pytest

from sitegen.model import Sentence, Word
from sitegen.text.corrections import apply_replacements, doubtful_words, repeatable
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
        ("Dijkstra, edsger Dijkstra", {"Dijkstra": "Edsger Dijkstra"}, "Edsger Dijkstra, Edsger Dijkstra"),
        ("heap sort, heap", {"heap": "heap sort", "Heap Sort": "heapsort"}, "heapsort, heap sort"),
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


@pytest.mark.parametrize(
    "replacements",
    [
        {"net": "neural net"},
        {"net": "logo", "logo": "net"},
        {"net logo": "NetLogo", "netlogo": "it", "net": ""},
    ],
)
def test_a_drafts_words_are_replaced_once_in_all(replacements):
    heard = [Sentence(tuple(HEARD))]
    drafted = apply_replacements(heard, repeatable(replacements))
    assert (
        apply_replacements(drafted, replacements)[0].text == apply_replacements(heard, replacements)[0].text
    )


def test_a_name_is_replaced_across_a_pause():
    sentences = [
        Sentence(tuple(words_of(text, n, n + 1))) for n, text in enumerate(["ask zora", "quill now"])
    ]
    assert [s.text for s in apply_replacements(sentences, {"Zora Quill": "her"})] == ["ask her now"]


def test_an_emptied_sentence_hands_on_its_paragraph():
    sentences = [Sentence((Word(0, 1, " Um."),), "", True), Sentence(tuple(HEARD))]
    assert apply_replacements(sentences, {"um": ""}) == (Sentence(tuple(HEARD), "", True),)


def test_doubtful_words_come_bare_and_with_their_times():
    sentence = Sentence(
        (*HEARD, Word(6, 7, " Logo.", 0.2), Word(7, 8, " the", 0.1), Word(8, 9, " (C++),", 0.1))
    )
    found = [(word.text, word.start) for word in doubtful_words(sentence, "en")]
    assert found == [("net", 2.5), ("logo", 2.7), ("Logo", 6), ("C++", 8)]
