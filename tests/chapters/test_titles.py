import pytest

from sitegen.chapters.headings import heading_of, tidy_heading
from sitegen.chapters.titles.options import short_forms
from sitegen.chapters.titles.phrases import title_phrases
from sitegen.chapters.transcript import read_line
from sitegen.chapters.wording import capitalised, gerund
from tests.chapters.lectures import slide


@pytest.mark.parametrize(
    ("heading", "tidy"),
    [
        ("2.1 Binary heaps", "Binary heaps"),
        ("Part II: Graphs", "Graphs"),
        ("Lecture 4 - Sorting", "Sorting"),
        ("Types of Data (continued)", "Types of Data"),
        ("Policies (2)", "Policies"),
        ("Heaps, cont'd", "Heaps"),
        ("Dynamic programming II", "Dynamic programming"),
        ("World War II", "World War II"),
        ("3D printing", "3D printing"),
        ("802.11 frames", "802.11 frames"),
        ("5 ways to fail", "5 ways to fail"),
        ("C++ templates", "C++ templates"),
        ("A* search", "A* search"),
        ("P = NP?", "P = NP?"),
        ("The __init__ method", "The __init__ method"),
        ("One model: Tuckman (1965)", "One model: Tuckman"),
        ("THE ROLE OF DNA", "the Role of DNA"),
        ("What is a Team? &", "What is a Team?"),
        ("Lll Decision Characteristics", "Decision Characteristics"),
        ("‘Thomson and Maxwell", "Thomson and Maxwell"),
        ("‘One Team’ Mindset", "‘One Team’ Mindset"),
        ("Williams et al, 2020", ""),
        ("Chapter 3", ""),
        ("Slide 12", ""),
        ("III", ""),
        ("ee ~~ | ae", ""),
        ("www.example.org", ""),
    ],
)
def test_headings_are_tidied(heading, tidy):
    assert tidy_heading(heading, "en") == tidy


def test_a_heading_that_may_be_misread_is_not_used():
    assert heading_of(slide(0, 9, "Bmary hcaps", confidence=0.6), "en") == ""
    assert heading_of(slide(0, 9, "Binary heaps", confidence=0.6), "en") == "Binary heaps"
    assert heading_of(slide(0, 9, "Heapify"), "en") == "Heapify"


def test_a_long_heading_gives_its_clauses():
    heading = "Binary heaps: how a complete tree can be stored in one array"
    assert short_forms(heading, "en") == ["Binary heaps"]


@pytest.mark.parametrize(
    ("sentence", "language", "phrase"),
    [
        ("Now we need to calculate our net force.", "en", "calculating the net force"),
        ("It is the rate of change here.", "en", "rate of change"),
        ("This is about supervised learning.", "en", "supervised learning"),
        ("Dabei hilft der aktive Transport sehr.", "de", "der aktive Transport"),
        ("Aquí vemos la curva de demanda.", "es", "curva de demanda"),
        ("आज हम गति के नियम पढ़ेंगे।", "hi", "गति के नियम"),
        ("次はグラフの探索です。", "ja", "グラフの探索"),
    ],
)
def test_phrases_that_can_be_titles(sentence, language, phrase):
    assert phrase in [found.text for found in title_phrases(read_line(sentence, language), language)]


def test_small_talk_has_no_phrases():
    assert not list(title_phrases(read_line("So let's see a couple of cool things, guys.", "en"), "en"))


def test_spelling():
    assert [gerund(verb) for verb in ("make", "run", "open", "free")] == [
        "making",
        "running",
        "opening",
        "freeing",
    ]
    titles = ("the South Asia survey", "pH scale", "p5.js basics", "k-means", "short-Range plans")
    assert [capitalised(title)[:5] for title in titles] == ["The S", "pH sc", "p5.js", "k-mea", "Short"]
