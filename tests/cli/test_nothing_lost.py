"""No command loses the author's files, another course's site or a lecture's address."""

import json
import shutil

import pytest

from sitegen.export.formats import FORMATS
from sitegen.site import markup
from sitegen.site.folder import MANIFEST
from tests.courses import captions, contents, fresh_copy, script, slugs


def transcripts(folder, *names, lecture=0):
    folder.mkdir(exist_ok=True)
    (folder / "sitegen.toml").write_text('language = "en"')
    for name in names:
        (folder / f"{name}.vtt").write_text(captions(script(lecture)[:4]))
    return folder


def test_chapters_replaces_only_an_export(sitegen, course):
    (course / "a.chapters.txt").write_text("# Mine\n0:00 Queues\n0:12 Heaps\n0:25 Trees")
    (course / "thesis.tex").write_text("Mine.")
    (course / "spare.vtt").write_text(captions(script()))
    before = contents(course)
    for name in (
        "a.vtt",
        "b.vtt",
        "b.md",
        "a.chapters.txt",
        "sitegen.toml",
        "thesis.tex",
        "spare.vtt",
        "a.srt",
    ):
        assert name in sitegen("chapters", course / "a.m4a", "-o", course / name, status=2).err
    assert {name: data for name, data in contents(course).items() if name[0] != "."} == before
    for kind in [*FORMATS, "vtt"]:
        sitegen("chapters", course / "a.m4a", "--format", kind, "-o", course / "chapters.out")
    assert (course / "chapters.out").read_text().startswith("WEBVTT")


@pytest.mark.parametrize("as_released", [False, True])
def test_an_output_folder_belongs_to_one_course(sitegen, tmp_path, as_released):
    def build(course, status=0):
        if as_released and (manifest := output / MANIFEST).exists():
            manifest.write_text(json.dumps({"files": json.loads(manifest.read_text())["files"]}))
        return sitegen("build", course, "-o", output, status=status)

    output, course = tmp_path / "www", transcripts(tmp_path / "heaps", "01", "02")
    build(course)
    site = contents(output / "lectures")
    other = transcripts(tmp_path / "hashing", "01", "09" if as_released else "02", lecture=1)
    assert "another course" in build(other, status=2).err
    assert contents(output / "lectures") == site

    course = course.rename(tmp_path / "renamed")
    build(course)
    moved = fresh_copy(course, tmp_path / "another disk")
    shutil.rmtree(course)
    build(transcripts(moved, "03"))
    assert len(list((output / "lectures").iterdir())) == 3


def test_another_courses_default_output_is_refused(sitegen, tmp_path):
    first, second = transcripts(tmp_path / "a", "01"), transcripts(tmp_path / "b", "01", lecture=1)
    sitegen("build", first)
    assert "another course" in sitegen("build", second, "-o", first / "site", status=2).err


def test_a_site_is_not_taken_for_anothers_hosted_media(sitegen, tmp_path):
    first, second = transcripts(tmp_path / "a", "01"), transcripts(tmp_path / "b", "02")
    sitegen("build", first, "-o", tmp_path / "www-media")
    assert "another course" in sitegen("build", second, "-o", tmp_path / "www", status=2).err


def test_addresses_follow_the_earlier_site_and_hold_no_meeting_id(sitegen, tmp_path):
    course = transcripts(tmp_path / "course", "Pointers in C#", "Zoom 81234567890")
    sitegen("build", course)
    sitegen("build", transcripts(course, "Pointers in C"))
    assert slugs(course)[1:] == ["pointers-in-c", "zoom"]
    assert not [name for name, data in contents(course / "site").items() if b"81234567890" in data]


def test_notes_that_cannot_be_parsed_fail_only_their_lecture(sitegen, tmp_path, monkeypatch):
    course = transcripts(tmp_path / "course", "a", "b", "c")
    (course / "a.md").write_text("[A sheet](sheet.pdf)")
    (course / "b.md").write_text("%% The answer")

    def overflow(text):
        raise RecursionError

    monkeypatch.setattr(markup, "safe_html", overflow)
    errors = sitegen("build", course, status=1).err
    assert "a.md: its Markdown cannot be read" in errors
    assert 'b.md: "%% The answer" opens a comment' in errors
    assert slugs(course) == ["c"]
