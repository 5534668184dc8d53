import os
import unicodedata

import pytest

from sitegen.config import Settings
from sitegen.course.discover import discover
from sitegen.course.draft_marks import marked
from sitegen.errors import UsageError
from sitegen.site.folder import MANIFEST


@pytest.fixture
def find(tmp_path):
    def make(*names, texts=(), **settings):
        for name, text in (dict.fromkeys(names, "") | dict(texts)).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
        return discover(tmp_path, Settings(**settings))

    return make


def names(contents):
    return [source.name for source in contents.sources]


def test_natural_order_and_sections(find):
    found = find("Lecture 10.MP4", "Lecture 2.mp4", "01 Heaps.mp3", "02 Trees/b.mkv", "02 Trees/A.webm")
    assert [(s.section, s.title, s.slug) for s in found.sources] == [
        ((), "Heaps", "01-heaps"),
        (("Trees",), "A", "02-trees-a"),
        (("Trees",), "B", "02-trees-b"),
        ((), "Lecture 2", "lecture-2"),
        ((), "Lecture 10", "lecture-10"),
    ]


def test_side_files_match_in_any_case_and_unicode_form(find):
    loose = unicodedata.normalize("NFD", "ÜBUNG")
    sides = [f"{loose}.PDF", "übung.MD", "Übung.Chapters.txt", "Übung.de.vtt", "Übung.mp4.en-GB.srt"]
    found = find("Übung.mp4", "other.mp4", *sides)
    source = found.sources[1]
    assert {path.name for path in source.files} == {"Übung.mp4", *sides}
    assert [language for _, language in source.captions] == ["de", "en"]
    assert not found.warnings


@pytest.mark.parametrize("files", [("zoom_0.mp4", "audio_only.m4a"), ("video1234.mp4", "audio1234.m4a")])
def test_a_zoom_meeting_folder_is_one_lecture(find, files):
    folder = "2026-01-05 14.00.00 Heaps and queues 81234567890"
    extras = ("chat.txt", "playback.m3u", "Audio Record/audioStudent1234.m4a", "slides.pdf")
    found = find(*(f"{folder}/{name}" for name in (*files, *extras)))
    (source,) = found.sources
    assert (source.title, source.date, source.section) == ("Heaps and queues", "2026-01-05", ())
    assert (source.main.name, source.deck.name) == (files[0], "slides.pdf")
    assert not found.warnings


def test_zoom_cloud_views_are_one_lecture(find):
    endings = ("_1920x1080.mp4", "_gallery_1280x720.mp4", "_avo_640x360.mp4", ".m4a", ".transcript.vtt")
    found = find(*(f"GMT2026010{day}-140000_Recording{end}" for day in (5, 7) for end in endings))
    assert [(s.title, s.date, len(s.pictures), len(s.captions)) for s in found.sources] == [
        ("Lecture 2026-01-05", "2026-01-05", 4, 1),
        ("Lecture 2026-01-07", "2026-01-07", 4, 1),
    ]
    assert found.sources[0].name == "GMT20260105-140000_Recording_1920x1080.mp4"


def test_opencast_takes_picture_and_sound_from_different_files(find):
    (source,) = find("03 Heaps/presenter.mp4", "03 Heaps/presentation.mp4", "03 Heaps.md").sources
    assert (source.pictures[0].name, source.voices[0].name) == ("presentation.mp4", "presenter.mp4")
    assert (source.title, source.slug, source.notes_file.name) == ("Heaps", "03-heaps", "03 Heaps.md")


def test_twins_are_one_lecture_but_lookalikes_are_not(find):
    found = find("X.mov", "X.mp4", "Group.mp4", "Group presentation.mp4", "video1.mp4", "video2.mp4")
    assert names(found) == ["Group.mp4", "Group presentation.mp4", "video1.mp4", "video2.mp4", "X.mp4"]


def test_a_clip_in_notes_is_no_lecture(find):
    found = find("a.mp4", "clips/demo.mp4", texts={"a.md": "![demo](clips/demo.mp4)"})
    assert names(found) == ["a.mp4"]
    assert [path.name for path in found.sources[0].attachments.values()] == ["demo.mp4"]


def test_notes_cannot_publish_a_withheld_recording(find):
    found = find("a.mp4", "b.mp4", texts={"a.md": "![](b.mp4)", "b.md": "---\ndraft: true\n---"})
    assert [(s.name, s.attachments) for s in found.sources] == [("a.mp4", {})]


def test_skipped_names_take_their_side_files_with_them(find):
    hidden = (
        "._a.mp4",
        "_b.mp4",
        "b.vtt",
        "b.md",
        ".git/c.mp4",
        "Old/d.mp4",
        "e.raw.mp4",
        "e.raw.vtt",
        "e.raw.md",
    )
    found = find("a.mp4", *hidden, "out/video.mp4", f"out/{MANIFEST}", exclude=("old/", "*.raw.mp4"))
    assert names(found) == ["a.mp4"]


def test_links_that_loop_are_harmless(find, tmp_path):
    find("week/a.mp4")
    (tmp_path / "week/up").symlink_to(tmp_path)
    (tmp_path / "again").symlink_to(tmp_path / "week")
    (tmp_path / "self").symlink_to(tmp_path / "self")
    (tmp_path / "self.mp4").symlink_to(tmp_path / "self.mp4")
    os.mkfifo(tmp_path / "pipe.mp4")
    assert names(find("deck.key/Data/clip.mov")) == ["self.mp4", "week/a.mp4"]


def test_recordings_that_differ_only_in_case_are_two_lectures(find, tmp_path):
    found = find("Heaps.mp4", "heaps.mp4", "Heaps.vtt")
    if (tmp_path / "HEAPS.mp4").exists():
        pytest.skip("this disk ignores letter case")
    assert {s.name: len(s.captions) for s in found.sources} == {"Heaps.mp4": 1, "heaps.mp4": 0}
    assert len({source.slug for source in found.sources}) == 2


def test_a_lecture_keeps_its_slug_when_a_namesake_arrives(find, tmp_path):
    find("what?.mp4", "講義.mp4", "C.mp4")
    os.utime(tmp_path / "what?.mp4", (0, 0))
    before = {s.name: s.slug for s in find().sources}
    after = {s.name: s.slug for s in find("what!.mp4", "演習.mp4", "C++.mp4").sources}
    assert before.items() <= after.items()
    assert len(set(after.values())) == 6


def test_captions_alone(find):
    assert names(find("a.en.vtt", "a.de.vtt", "b.srt")) == ["a.de.vtt", "b.srt"]
    found = find("c.mp4", "a.md")
    assert names(found) == ["a.de.vtt", "c.mp4"]
    assert ["b.srt: matches no lecture" in warning for warning in found.warnings] == [True]


def test_an_untouched_draft_is_not_the_authors(find):
    draft = marked("0:00 Heaps\n")
    found = find("a.mp4", "b.mp4", texts={"a.chapters.txt": draft, "b.chapters.txt": draft + "1:00 More"})
    assert [bool(source.chapters) for source in found.sources] == [False, True]


@pytest.mark.parametrize("name", ["Heeps.md", "Heaps.txt", "index.md"])
@pytest.mark.parametrize("field", ["draft: true", "end: 5:00"])
def test_a_trim_that_reaches_no_lecture_stops_the_build(find, name, field):
    with pytest.raises(UsageError, match="trims or withholds"):
        find("Heaps.mp4", texts={name: f"---\n{field}\n---"})


def test_one_deck_can_serve_several_lectures(find):
    found = find(
        "a.mp4", "b.mp4", "all.pdf", texts=dict.fromkeys(["a.md", "b.md"], "---\ndeck: all.pdf\n---")
    )
    assert [source.deck.name for source in found.sources] == ["all.pdf", "all.pdf"]
    assert not found.warnings


def test_the_glossary_as_typed(find):
    found = find("a.mp4", texts={"Glossary.TXT": "# Names\n- NetLogo\n\n  C++ ,\nC#\nNetLogo"})
    assert found.glossary == ("NetLogo", "C++", "C#")
