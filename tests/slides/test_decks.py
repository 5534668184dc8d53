from concurrent.futures import ThreadPoolExecutor

import cv2
import pytest
from PIL import Image
from pptx import Presentation
from pytest import approx

from sitegen.errors import LectureError
from sitegen.slides.decks.align import align_deck
from sitegen.slides.decks.deck import read_deck
from tests.slides.decks import (
    GRAPHS,
    HASHING,
    HEAPS,
    SIFTING,
    drawn,
    film,
    page,
    pdf,
    scenery,
    slide,
    slides_of,
    speech,
    starts,
    text,
    titles,
)

FOUR = [page(*words) for words in (HEAPS, SIFTING, HASHING, GRAPHS)]


def test_a_pdf_gives_exact_text_titles_and_sections(deck_of):
    pages = [commands + text(f"Algorithms, page {n}", 50, 420, 12) for n, commands in enumerate(FOUR)]
    deck = deck_of(pdf(pages, outline=[("Priority queues", 0), ("Other structures", 2)]))
    assert [found.sheet.text for found in deck.pages] == [
        "\n".join(w) for w in (HEAPS, SIFTING, HASHING, GRAPHS)
    ]
    assert deck.pages[1].sheet.title == "Sifting down"
    assert [found.section for found in deck.pages] == ["Priority queues"] * 2 + ["Other structures"] * 2


def test_text_that_the_audience_cannot_see_is_left_out(deck_of):
    hidden = text("white answer", 70, 300, 24, "1 1 1") + text("distant answer", 2000, 300, 24)
    covered = text("covered answer", 70, 380, 24) + "0 0 1 rg 50 30 400 60 re f\n"
    assert deck_of(pdf([page(*HEAPS) + hidden + covered])).pages[0].sheet.text == "\n".join(HEAPS)


def test_a_rotated_page_is_read_upright(deck_of):
    lines = (
        f"BT /F {size} Tf 0 1 -1 0 {x} 30 Tm ({words}) Tj ET\n"
        for words, x, size in zip(HEAPS, (70, 200, 260), (38, 20, 20), strict=True)
    )
    [found] = deck_of(pdf(["".join(lines)], page_keys="/Rotate 90")).pages
    assert (found.sheet.title, found.sheet.text) == (HEAPS[0], "\n".join(HEAPS))


def test_an_image_only_pdf_is_read_as_pictures(tmp_path, runner):
    Image.fromarray(slide(*HEAPS)).save(tmp_path / "scan.pdf", quality=95)
    assert read_deck(tmp_path / "scan.pdf", "en", runner).pages[0].sheet.text == "\n".join(HEAPS)


def test_text_drawn_as_a_picture_is_read_beside_the_pages_own(deck_of):
    pixels = cv2.cvtColor(slide(*HEAPS), cv2.COLOR_BGR2GRAY)
    image = f"q 768 0 0 432 0 0 cm BI /W 768 /H 432 /CS /G /BPC 8 /F /AHx ID {pixels.tobytes().hex()}> EI Q\n"
    sheet = deck_of(pdf([image + text("Redrawn", 70, 330, 20)])).pages[0].sheet
    assert (sheet.title, sheet.text) == (HEAPS[0], "\n".join((*HEAPS, "Redrawn")))


LOCK = f"/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'ab' * 32}> /U <{'cd' * 32}> >>"


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.pdf", pdf(FOUR, trailer=LOCK), "needs a password"),
        ("a.pdf", pdf(FOUR)[:90], "damaged"),
        ("a.pdf", b"", "damaged"),
        ("a.pdf", pdf([""] * 1001), "1001 pages is over the limit"),
        ("a.pptx", b"\xd0\xcf\x11\xe0" + bytes(600), "damaged or needs a password"),
        ("a.ppt", b"\xd0\xcf\x11\xe0", "Export it as PDF"),
        ("a.KEY", b"PK", "Export it as PDF"),
    ],
    ids=["locked", "cut off", "empty", "long", "locked pptx", "ppt", "key"],
)
def test_an_unusable_deck_is_named_with_the_cause(deck_of, name, data, message):
    with pytest.raises(LectureError, match=f"{name}: .*{message}"):
        deck_of(data, name)


def test_decks_can_be_read_by_several_threads(deck_of):
    with ThreadPoolExecutor(3) as pool:
        decks = list(pool.map(lambda number: deck_of(pdf(FOUR), f"{number}.pdf"), range(3)))
    assert decks[0] == decks[1] == decks[2]


@pytest.fixture
def powerpoint(tmp_path, runner):
    presentation = Presentation()
    for title, *bullets in (HEAPS, SIFTING, HASHING):
        added = presentation.slides.add_slide(presentation.slide_layouts[1])
        added.shapes.title.text = title
        added.placeholders[1].text = "\n".join(bullets)
        added.notes_slide.notes_text_frame.text = "private reminder"
        added.shapes.add_textbox(-9_000_000, 0, 1_000_000, 500_000).text = "parked beside the slide"
        box = added.shapes.add_textbox(0, 0, 1_000_000, 500_000)
        box.text = "hidden shape"
        box.element.nvSpPr.cNvPr.set("hidden", "1")
    presentation.slides[1].element.set("show", "0")
    presentation.save(tmp_path / "deck.pptx")
    return read_deck(tmp_path / "deck.pptx", "en", runner)


def test_powerpoint_gives_only_what_the_audience_sees(powerpoint):
    assert [(found.number, found.sheet.title, found.sheet.text) for found in powerpoint.pages] == [
        (0, HEAPS[0], "\n".join(HEAPS)),
        (2, HASHING[0], "\n".join(HASHING)),
    ]


def test_powerpoint_text_goes_with_the_videos_pictures(tmp_path, runner, powerpoint):
    slides = slides_of(
        film(tmp_path / "a.mp4", [(slide(*HASHING), 3), (slide(*GRAPHS), 3)]), runner, powerpoint
    )
    assert [(found.page, found.title) for found in slides] == [(2, HASHING[0]), (None, GRAPHS[0])]
    assert all(runner.picture(found.image).exists() for found in slides)


def test_only_the_pages_shown_are_returned_with_the_decks_pictures(tmp_path, runner, deck_of):
    figures = [f"0 0 1 rg {x} 100 200 150 re f 1 0 0 rg 300 {x} 90 70 re f" for x in (60, 320)]
    overlays = [page(*HASHING[:2]), page(*HASHING), page(*HASHING, "Never revealed in this lecture")]
    pages = [*FOUR[:2], *overlays, *figures, FOUR[3]]
    deck = deck_of(pdf(pages))

    def windowed(number):
        small = cv2.resize(drawn(pages[number]), None, fx=0.75, fy=0.75, interpolation=cv2.INTER_AREA)
        return cv2.copyMakeBorder(small, 70, 38, 150, 42, cv2.BORDER_CONSTANT, value=(120, 110, 100))

    shots = [windowed(1), windowed(2), windowed(3), drawn(pages[6]), drawn(pages[1])]
    slides = slides_of(film(tmp_path / "a.mp4", [(shot, 3) for shot in shots]), runner, deck)
    assert [(found.page, found.repeats) for found in slides] == [(1, None), (3, None), (6, None), (1, 0)]
    assert [found.image for found in slides] == [deck.pages[found.page].image for found in slides]
    assert runner.warnings == []


def test_a_page_cut_off_in_its_build_up_keeps_its_secret(tmp_path, runner, deck_of):
    deck = deck_of(pdf([page(*HEAPS), page(*HASHING, "Answer seven")]))
    shots = [(slide(*HEAPS), 4), (slide(*HASHING), 4), (slide(*HASHING, "Answer seven"), 4)]
    slides = slides_of(film(tmp_path / "a.mp4", shots), runner, deck, kept=((0.0, 7.0),))
    assert [(found.page, found.text) for found in slides] == [
        (0, "\n".join(HEAPS)),
        (1, "\n".join(HASHING)),
    ]
    assert slides[1].image != deck.pages[1].image


def test_the_wrong_deck_is_reported_and_not_used(tmp_path, runner, deck_of):
    shots = [(slide(*HEAPS), 3), (slide(*SIFTING), 3), (scenery(0), 3)]
    slides = slides_of(film(tmp_path / "a.mp4", shots), runner, deck_of(pdf(FOUR[2:])))
    assert titles(slides)[:2] == [HEAPS[0], SIFTING[0]]
    assert {found.page for found in slides} == {None}
    assert "not the one in the video" in runner.warnings[0]


def test_pages_are_aligned_to_speech_and_unmentioned_ones_left_out(runner, deck_of):
    sentences = speech(
        "A binary heap is a complete tree that we keep in an array.",
        "Look at any parent and compare it with the children.",
        "Is the microphone working?",
        "A hash table spreads its keys over buckets.",
        "When keys collide too often we double the size.",
        "Shortest paths come from relaxing edges.",
        "With a negative cycle there is no answer.",
    )
    slides = align_deck(deck_of(pdf(FOUR)), sentences, 70, "en", runner)
    assert [found.page for found in slides] == [0, 2, 3]
    assert starts(slides) == approx([0, 30, 50])
    assert slides[-1].end == 70


def test_a_deck_about_something_else_is_not_aligned(runner, deck_of):
    sentences = speech(
        "Barley was sown in winter.", "Millet needs the summer rain.", "Every tree needs water."
    )
    assert align_deck(deck_of(pdf(FOUR)), sentences, 30, "en", runner) == ()
    assert "does not match what is said" in runner.warnings[0]
