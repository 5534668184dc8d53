"""A transcript's notice says what is known, until the author has checked it."""

from sitegen.course.draft_marks import marked
from tests.courses import captions, lecture_json, script

CERTAIN = "Transcribed automatically, so it may contain errors."
POSSIBLE = "Possibly transcribed automatically, so it may contain errors."


def notices(course, slug):
    pages = [(course / "site/lectures" / slug / name).read_text() for name in ("index.html", "read.html")]
    record = lecture_json(course, slug)
    shown = [text for page in pages for text in (CERTAIN, POSSIBLE) if f">{text}</p>" in page]
    return shown, record["automatic"], record["checked"]


def test_the_notice_stays_until_the_lecture_is_checked(sitegen, tmp_path):
    text = captions(script()[:4])
    (tmp_path / "imported.vtt").write_text(text)
    (tmp_path / "edited.vtt").write_text(marked(text).replace("hospital", "clinic"))
    (tmp_path / "zoom.transcript.vtt").write_text(text)
    (tmp_path / "sitegen.toml").write_text('language = "en"')
    sitegen("build", tmp_path)
    assert notices(tmp_path, "imported") == ([POSSIBLE] * 2, False, False)
    assert notices(tmp_path, "edited") == notices(tmp_path, "zoom") == ([CERTAIN] * 2, True, False)

    for slug in ("imported", "edited"):
        (tmp_path / f"{slug}.md").write_text("---\nchecked: true\n---")
    sitegen("build", tmp_path)
    assert notices(tmp_path, "imported") == notices(tmp_path, "edited") == ([], False, True)


def test_a_kept_page_is_checked_only_if_its_own_text_was(sitegen, tmp_path):
    (tmp_path / "sitegen.toml").write_text('language = "en"')
    for slug, checked in (("before", "true"), ("after", "false")):
        (tmp_path / f"{slug}.vtt").write_text(captions(script()[:4]))
        (tmp_path / f"{slug}.md").write_text(f"---\nchecked: {checked}\n---")
    sitegen("build", tmp_path)
    for slug in ("before", "after"):
        (tmp_path / f"{slug}.vtt").write_text("WEBVTT\n\n00:0x --> later\nA slip in saving.")
        (tmp_path / f"{slug}.md").write_text("---\nchecked: true\n---")
    for _ in range(2):
        sitegen("build", tmp_path, status=1)
        assert notices(tmp_path, "before") == ([], False, True)
        assert notices(tmp_path, "after") == ([POSSIBLE] * 2, False, False)
