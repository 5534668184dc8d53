"""What a build publishes of a deck."""

import pypdfium2

from tests.courses import captions, contents, lecture_json
from tests.slides.decks import HASHING, HEAPS, SIFTING, page, pdf

TALK = (
    "A binary heap is a complete tree that we keep in an array.",
    "Sifting down swaps with the smaller child until order is restored.",
    "A hash table spreads colliding keys over buckets.",
)


def test_a_lone_document_is_the_deck_only_once_named_and_its_download_follows_a_cut(sitegen, tmp_path):
    (tmp_path / "sitegen.toml").write_text('language = "en"\ndownload_deck = true')
    (tmp_path / "a.vtt").write_text(captions(TALK, 10))
    author = "/Info << /Author (Zebulon) >>"
    (tmp_path / "Exam.pdf").write_bytes(
        pdf([page(*one) for one in (HEAPS, SIFTING, HASHING)], trailer=author)
    )
    assert "Exam.pdf is not used" in sitegen("build", tmp_path, "--quality", "fast").err
    assert lecture_json(tmp_path, "a")["slides"] == []
    assert not (tmp_path / "site/lectures/a/slides.pdf").exists()

    (tmp_path / "a.md").write_text("---\ndeck: Exam.pdf\ncut: 0:10-0:20\n---")
    sitegen("build", tmp_path, "--quality", "fast")
    site = contents(tmp_path / "site")
    download = pypdfium2.PdfDocument(site["lectures/a/slides.pdf"])
    assert [each.get_textpage().get_text_range().splitlines() for each in download] == [[*HEAPS], [*HASHING]]
    assert not [name for name, data in site.items() if b"Zebulon" in data or b"Sifting" in data]
