"""A deck gives only what the screen showed."""

import zipfile
from io import BytesIO

import cv2
import numpy as np
import pypdfium2
import pytest
from pptx import Presentation
from pptx.dml.color import RGBColor
from pptx.enum.shapes import MSO_SHAPE
from pptx.oxml import parse_xml
from pptx.util import Pt

from sitegen.model import Slide
from sitegen.slides import pictures
from sitegen.slides.decks.align import align_deck
from sitegen.slides.decks.deck import read_deck
from sitegen.slides.decks.download import deck_file
from sitegen.slides.decks.sections import with_public_sections
from sitegen.slides.decks.witness import Comparison, as_shown
from tests.slides.decks import (
    GRAPHS,
    HASHING,
    HEAPS,
    HEIGHT,
    SIFTING,
    WIDTH,
    drawn,
    film,
    page,
    pdf,
    slide,
    slides_of,
    speech,
    text,
)

NAME = text("Zebulon failed", 70, 300, 24)
OVER_THE_NAME = "60 120 260 160"
NOTE = text("Xylophone is in the exam", 60, 200, 18)


def picture_of(found, runner):
    picture = cv2.imread(str(runner.picture(found.image)))
    return cv2.resize(picture, (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA)


def shows(found, expected, runner):
    difference = cv2.absdiff(*(cv2.blur(one, (7, 7)) for one in (picture_of(found, runner), expected)))
    return difference[8:-8, 8:-8].max() < 50


def moved(commands, across, up, scale=1):
    return f"q {scale} 0 0 {scale} {across} {up} cm {commands} Q\n"


def beamer_notes(words):
    return text("Reminders", 20, 40, 44) + NOTE + moved(page(*words), 0.75 * WIDTH, 0.75 * HEIGHT, 0.25)


@pytest.mark.parametrize(
    ("size", "pages"),
    [
        ((2 * WIDTH, HEIGHT), lambda words: [page(*words) + moved(NOTE, WIDTH, 0)]),
        ((2 * WIDTH, HEIGHT), lambda words: [NOTE + moved(page(*words), WIDTH, 0)]),
        ((2 * WIDTH, HEIGHT), lambda words: [beamer_notes(words) + moved(page(*words), WIDTH, 0)]),
        ((WIDTH, 2 * HEIGHT), lambda words: [NOTE + moved(page(*words), 0, HEIGHT)]),
        ((WIDTH, HEIGHT), lambda words: [page(*words), beamer_notes(words)]),
        ((900, 1200), lambda words: [NOTE + moved(page(*words) + f"0 0 {WIDTH} {HEIGHT} re S", 66, 650)]),
    ],
    ids=["right", "left", "left with a miniature", "below", "own pages", "printed notes page"],
)
def test_speaker_notes_in_a_pdf_are_never_read(deck_of, runner, size, pages):
    deck = deck_of(pdf([*pages(HEAPS), *pages(HASHING)], size=size))
    assert [found.sheet.text for found in deck.pages] == ["\n".join(HEAPS), "\n".join(HASHING)]
    assert shows(deck.pages[0], slide(*HEAPS), runner)


def test_a_deck_for_a_wide_screen_is_not_halved(deck_of):
    [found] = deck_of(pdf([text("Panoramas everywhere", 700, 70, 38)], size=(2 * WIDTH, HEIGHT))).pages
    assert found.sheet.text == "Panoramas everywhere"


@pytest.mark.parametrize(
    "annotation",
    [
        "/Subtype/Square/C[0 0 0]/IC[0 0 0]",
        "/Subtype/Square/C[1 1 1]/IC[1 1 1]",
        "/Subtype/Redact",
        "/Subtype/Polygon/IC[0 0 0]/Vertices[60 120 260 120 260 160 60 160]",
        "/Subtype/Highlight/C[0 0 0]/QuadPoints[60 160 260 160 60 120 260 120]",
        "/Subtype/Ink/C[1 0 0]/BS<</W 30>>/InkList[[65 140 255 140]]",
    ],
)
def test_an_annotation_that_covers_text_goes_on_covering_it(deck_of, runner, annotation):
    keys = f"/Annots[<</Type/Annot/F 4/Rect[{OVER_THE_NAME}]{annotation}>>]"
    [found] = deck_of(pdf([page(*HEAPS) + NAME], page_keys=keys)).pages
    assert found.sheet.text == "\n".join(HEAPS)
    assert np.ptp(cv2.cvtColor(picture_of(found, runner), cv2.COLOR_BGR2GRAY)[282:302, 72:220]) < 25


def test_a_highlight_or_a_comment_hides_nothing_and_is_not_drawn(deck_of, runner):
    marks = (
        f"/Subtype/Highlight/Rect[{OVER_THE_NAME}]/C[1 1 0]/QuadPoints[60 160 260 160 60 120 260 120]",
        "/Subtype/Square/Rect[50 110 270 170]/C[1 0 0]",
        "/Subtype/Text/Rect[600 50 620 70]/Contents(Too hard?)",
    )
    keys = "/Annots[" + "".join(f"<</Type/Annot/F 4{mark}>>" for mark in marks) + "]"
    [found] = deck_of(pdf([page(*HEAPS) + NAME], page_keys=keys)).pages
    assert found.sheet.text.endswith("Zebulon failed")
    assert shows(found, drawn(page(*HEAPS) + NAME), runner)


@pytest.mark.parametrize(
    ("cover", "label"),
    [
        ("q 200 0 0 40 60 120 cm BI /W 8 /H 1 /CS /G /BPC 8 /F /AHx ID 2080208020802080> EI Q\n", ()),
        ("0 0 0 rg 85 120 200 40 re f\n", ()),
        ("0 0 0 rg 60 120 220 40 re f\n" + text("NAME WITHHELD", 68, 300, 24, "1 1 1"), ("NAME WITHHELD",)),
    ],
    ids=["picture", "all but a letter", "labelled box"],
)
def test_text_under_a_drawing_is_left_out(deck_of, cover, label):
    [found] = deck_of(pdf([page(*HEAPS) + NAME + cover])).pages
    assert found.sheet.text == "\n".join((*HEAPS, *label))


def in_a_window(picture):
    small = cv2.resize(picture, None, fx=0.75, fy=0.75, interpolation=cv2.INTER_AREA)
    return cv2.copyMakeBorder(small, 70, 38, 150, 42, cv2.BORDER_CONSTANT, value=(120, 110, 100))


@pytest.mark.parametrize("framed", [np.copy, in_a_window])
@pytest.mark.parametrize(
    ("in_the_deck", "on_screen", "words"),
    [
        (text("Answer: marmalade", 70, 300, 24), "", ()),
        (text("It holds 7", 70, 300, 24), text("It holds ?", 70, 300, 24), ("It holds",)),
        (text("It holds 18", 70, 300, 24), text("It holds 16", 70, 300, 24), ("It holds",)),
        (text("7", 600, 300, 20), "", ()),
        ("0 0 1 RG 3 w 500 50 m 560 120 l 620 50 l S", "", ()),
        (text("Option two", 70, 300, 24, "0 0.7 0"), text("Option two", 70, 300, 24), ()),
        (NAME, NAME + "0 0 0 rg 60 120 220 40 re f", ()),
    ],
    ids=["line", "filled gap", "other number", "digit", "figure", "marked option", "covered on screen"],
)
def test_a_page_gives_no_more_than_the_frame_shows(deck_of, runner, framed, in_the_deck, on_screen, words):
    [whole] = deck_of(pdf([page(*HEAPS) + in_the_deck])).pages

    def compared(extra):
        frame = pictures.encode(framed(drawn(page(*HEAPS) + extra)))
        return as_shown(Comparison(whole, runner.picture(whole.image).read_bytes(), frame, ()))

    part = compared(on_screen)
    assert (part.image, part.sheet.title, part.sheet.text) == ("", HEAPS[0], "\n".join((*HEAPS, *words)))
    assert compared(in_the_deck) == whole


def powerpoint_with(path, runner, add):
    presentation = Presentation()
    presentation.core_properties.author = "Zebulon"
    for title, *bullets in (HEAPS, HASHING):
        added = presentation.slides.add_slide(presentation.slide_layouts[1])
        added.shapes.title.text, added.placeholders[1].text = title, "\n".join(bullets)
        added.notes_slide.notes_text_frame.text = "Zebulon"
    box = added.shapes.add_textbox(Pt(50), Pt(440), Pt(400), Pt(40))
    add(added, box)
    presentation.save(path)
    return read_deck(path, "en", runner)


def test_powerpoint_text_that_the_video_lacks_is_left_out_of_the_slide_and_the_download(tmp_path, runner):
    def add(_, box):
        box.text = "Colliding buckets\nZebulon has 7"  # The first line's words are on screen elsewhere.

    deck = powerpoint_with(tmp_path / "a.pptx", runner, add)
    slides = slides_of(film(tmp_path / "a.mp4", [(slide(*HASHING), 3), (slide(*GRAPHS), 3)]), runner, deck)
    assert (slides[0].page, slides[0].text) == (1, "\n".join(HASHING))

    data = deck_file(slides, ".pptx", runner)
    [only] = Presentation(BytesIO(data)).slides
    assert [shape.text for shape in only.placeholders] == [HASHING[0], "\n".join(HASHING[1:])]
    with zipfile.ZipFile(BytesIO(data)) as archive:
        assert not [name for name in archive.namelist() if "notes" in name or name.startswith("docProps")]
        assert not [name for name in archive.namelist() if b"Zebulon" in archive.read(name)]
        assert {entry.date_time[0] for entry in archive.infolist()} == {1980}


def covered(added, box):
    added.shapes.add_shape(MSO_SHAPE.RECTANGLE, box.left, box.top, box.width, box.height)


def white(_, box):
    box.text_frame.paragraphs[0].runs[0].font.color.rgb = RGBColor(255, 255, 255)


def animated(added, box):
    timing = (
        f'<timing xmlns="{added.element.nsmap["p"]}"><cTn presetClass="entr"><spTgt spid="{box.shape_id}"/>'
    )
    added.element.append(parse_xml(f"{timing}</cTn></timing>"))


TALK = (
    "A binary heap is a complete tree that we keep in an array.",
    "Look at any parent and compare it with the children.",
    "A hash table spreads its keys over buckets.",
    "When colliding keys make it crowded we double the size.",
)
REVEAL = "So the hash table holds marmalade."


def aligned(deck, runner, *said, **options):
    return align_deck(deck, speech(*said), 10 * len(said), "en", runner, **options)


@pytest.mark.parametrize("conceal", [covered, white, animated])
def test_with_sound_alone_concealed_powerpoint_text_must_be_said(tmp_path, runner, conceal):
    def add(added, box):
        box.text = "Holds marmalade"
        conceal(added, box)

    deck = powerpoint_with(tmp_path / "a.pptx", runner, add)
    assert aligned(deck, runner, *TALK)[1].text == "\n".join(HASHING)
    assert aligned(deck, runner, *TALK, REVEAL)[1].text.endswith("Holds marmalade")


@pytest.mark.parametrize(
    ("pages", "has_picture"),
    [
        ([page(*HASHING, "Solution: marmalade")], False),
        ([page(*HASHING), page(*HASHING, "It is marmalade")], True),
    ],
    ids=["labelled", "last step"],
)
def test_with_sound_alone_an_answer_must_be_said(deck_of, runner, pages, has_picture):
    deck = deck_of(pdf([page(*HEAPS), *pages]))
    unsaid = aligned(deck, runner, *TALK)[1]
    assert unsaid.text == "\n".join(HASHING)
    assert unsaid.image == (deck.pages[1].image if has_picture else "")
    assert aligned(deck, runner, *TALK, REVEAL)[1].image == deck.pages[-1].image


def test_with_sound_alone_removed_speech_publishes_nothing(deck_of, runner):
    deck = deck_of(pdf([page(*HEAPS), page(*HASHING, "It holds marmalade"), page(*SIFTING)]))
    said = (*TALK, REVEAL, "Sifting down swaps with the smaller child until order is restored.")
    assert [found.page for found in aligned(deck, runner, *said)] == [0, 1, 2]
    first, second = aligned(deck, runner, *said, heard=((1, 40),))
    assert first.image == deck.pages[0].image
    assert (second.text, second.image) == (f"{HASHING[0]}\n{HASHING[2]}", "")


def test_a_sections_name_says_only_what_was_shown_or_said():
    names = ["Part 2: Queues", "Summary", "Skip if Zebulon is there", "Skip if Zebulon is there"]
    slides = [
        Slide(n, n + 1, words[0], "\n".join(words), "", section=name)
        for n, (words, name) in enumerate(zip((HEAPS, SIFTING, HASHING, GRAPHS), names, strict=True))
    ]
    public = with_public_sections(slides, speech("This is a queue."), "en")
    assert [found.section for found in public] == [*names[:2], HASHING[0], HASHING[0]]


def test_the_pdf_for_download_holds_the_published_pages_and_nothing_else(runner):
    def published(number, *words):
        image = runner.save_picture(pictures.encode(slide(*words[:3])), pictures.SUFFIX)
        return Slide(0, 1, words[0], "\n".join(words), image, page=number)

    slides = [
        published(4, *HASHING, "ハッシュ (größer)"),
        published(None, *GRAPHS),
        *[published(1, *HEAPS)] * 2,
    ]
    document = pypdfium2.PdfDocument(deck_file(slides, ".pdf", runner))
    texts = [found.get_textpage().get_text_range().replace("\r", "") for found in document]
    assert texts == [slides[2].text, slides[0].text]
    assert shows(slides[0], document[1].render(scale=0.8).to_numpy()[:, :, :3], runner)
    assert not any(document.get_metadata_dict().values())
    assert deck_file(slides[1:2], ".pdf", runner) == b""
