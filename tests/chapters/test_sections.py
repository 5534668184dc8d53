import pytest

from sitegen.chapters.boundaries.outline import find_closing, find_sections
from sitegen.chapters.headings import heading_of, tidy_heading
from sitegen.chapters.numbering import section_number
from tests.chapters.lectures import slide

NAMES = ["Soil", "Weather", "Crops", "Land", "Water", "Trade", "Towns", "Roads", "Herds", "Tools", "Kilns"]


@pytest.mark.parametrize(
    ("heading", "number"),
    [("2.1 Heaps", (2, 1)), ("IV. Heaps", (4,)), ("第3章 木", (3,)), ("1914 and after", ()), ("I think", ())],
)
def test_section_numbers(heading, number):
    assert section_number(heading) == number


@pytest.mark.parametrize(
    "slides",
    [
        [("1. Plan", 30), ("Aside", 30), ("2. Build", 30), ("Aside", 30), ("1. Cost", 30), ("Aside", 30)],
        [("1. Plan", 30), ("2. Build", 30), ("3. Test", 30), ("4. Ship", 30)],
    ],
    ids=["numbered lists", "every slide numbered"],
)
def test_numbers_that_mark_no_sections(slides):
    shown = [
        slide(at * time, (at + 1) * time, title, "some more words") for at, (title, time) in enumerate(slides)
    ]
    assert find_sections(shown, "en") == []


def test_pictures_under_large_headings_are_not_dividers():
    titles = ["Eyes", "The lens", "Optics", "Rods", "Pigments", "Signals", "Nerves"]
    slides = [
        slide(at * 90, at * 90 + 90, title, *(("", 0.09) if at in (1, 3) else ("some more words",)))
        for at, title in enumerate(titles)
    ]
    assert find_sections(slides, "en") == []


@pytest.mark.parametrize(
    "number", ["3,", "3:", "3 .", "I1.", "Il.", "l.", "1V.", "1O.", "‘3.", "2.l", "Part Il:", "VIl,", "|."]
)
def test_a_misread_number_is_no_part_of_a_heading(number):
    assert tidy_heading(f"{number} Weather model", "en") == "Weather model"


@pytest.mark.parametrize(
    "heading",
    ["I, Robot", "1, 2 and 3 dimensions", "1,000 Genomes", "3 Laws of motion", "S. aureus", "T Cells"],
)
def test_a_heading_keeps_what_only_looks_like_a_number(heading):
    assert tidy_heading(heading, "en") == heading


def test_a_doubtful_number_does_not_spoil_its_heading():
    assert heading_of(slide(0, 9, "Il. Weather model", confidence=0.6), "en") == "Weather model"


def deck(headings):
    titles = [title for heading in headings for title in (heading, "A map", "A table")]
    return [slide(30 * at, 30 * at + 30, title, "some more words") for at, title in enumerate(titles)]


@pytest.mark.parametrize(
    "numbers",
    [
        "1. 2. 3, 4. S. 6 7. 3. 9. 1O. I1.",
        "l. Z. 8. 4; 5. G. 1. B. 9. 10. Il.",
        "1. I1. Ill. 1V. V, Vl. VIl. VIII",
        "I. 11. 111. IV.",
        "1.1 1,2 l.3 2.1 2,2 3.1",
    ],
)
def test_sections_survive_misread_numbers(numbers):
    headings = [f"{number} {name}" for number, name in zip(numbers.split(), NAMES, strict=False)]
    found = find_sections(deck(headings), "en")
    assert [(one.start, one.title) for one in found] == [(90 * at, NAMES[at]) for at in range(len(headings))]


def test_a_count_in_a_heading_is_no_section():
    found = find_sections(deck(["1. Soil", "2. Weather", "3 Kinds of rain", "3. Crops"]), "en")
    assert [one.title for one in found] == ["Soil", "Weather", "Crops"]
    assert find_sections(deck(["1 Dimension", "2 Dimensions", "3 Dimensions"]), "en") == []


@pytest.mark.parametrize(
    ("heading", "start", "seconds", "closes"),
    [
        ("CONCLUSIONS", 600, 240, True),
        ("CONCLUSlONS", 600, 240, True),
        ("Summary and outlook", 600, 60, True),
        ("Schlussfolgerungen", 600, 60, True),
        ("まとめ", 600, 60, True),
        ("Conclusions", 600, 15, False),
        ("Summary", 60, 120, False),
        ("Summary statistics", 600, 240, False),
    ],
)
def test_closing_slides(heading, start, seconds, closes):
    slides = [
        slide(0, start, "Soil"),
        slide(start, start + seconds, heading),
        slide(start + seconds, 900, "Thanks"),
    ]
    closing = find_closing(slides, [], "en")
    assert (closing and closing.start) == (start if closes else None)
