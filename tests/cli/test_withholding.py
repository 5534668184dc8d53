"""What is removed stays removed under another name, with no cache and no earlier site to say so."""

import hashlib
import shutil

import pytest

from sitegen.running.runner import StageRunner
from tests.courses import HASHING, TINY, captions, clip, contents, script, slugs
from tests.recordings import ffmpeg

HOLDING_BACK = ["draft: true", "cut: 0:02-0:04", "hide: 0:02-0:04", "mute: 0:02-0:04"]


@pytest.fixture(scope="module")
def media(tmp_path_factory):
    """A video, its sound in another codec, and another lecture's sound of the same length."""
    folder = tmp_path_factory.mktemp("media")
    ffmpeg("-i", clip(folder / "exam.mp4", 8), "-ar", 22050, "-b:a", "32k", folder / "twin.mp3")
    clip(folder / "other.m4a", 8, HASHING)
    return folder


@pytest.fixture
def course(tmp_path, media):
    folder = tmp_path / "course"
    folder.mkdir()
    (folder / "sitegen.toml").write_text(TINY)
    shutil.copy(media / "exam.mp4", folder / "02 Exam.mp4")
    (folder / "02 Exam.vtt").write_text(captions(script()[:2]))
    write_notes(folder / "02 Exam.md", "draft: true")
    return folder


def write_notes(path, *fields):
    path.write_text("\n".join(["---", *fields, "---"]))


def planned(sitegen, course):
    listing = sitegen("build", course, "--dry-run").out
    return [
        line.strip().split(" (")[0]
        for line in listing.splitlines()
        if line[:2] == "  " and "withheld" not in line
    ]


@pytest.mark.parametrize("field", HOLDING_BACK)
def test_a_renamed_recording_stops_the_build(sitegen, course, field):
    write_notes(course / "02 Exam.md", field)
    (course / "week").mkdir()
    (course / "02 Exam.mp4").rename(course / "week/Review.mp4")
    for command in ("build", "draft"):
        assert "week/Review.mp4 may be that recording" in sitegen(command, course, status=2).err
    assert not (course / "site").exists()


@pytest.mark.parametrize("field", HOLDING_BACK)
def test_copies_and_twins_are_left_out_but_another_lecture_is_not(sitegen, course, media, field):
    write_notes(course / "02 Exam.md", field)
    for name, source in {"Spare.mp4": "exam.mp4", "Sound.mp3": "twin.mp3", "Other.m4a": "other.m4a"}.items():
        shutil.copy(media / source, course / name)
    assert set(planned(sitegen, course)) - {"02 Exam.mp4"} == {"Other.m4a"}


def test_a_copy_with_notes_must_remove_as_much(sitegen, course):
    shutil.copy(course / "02 Exam.mp4", course / "Second.mp4")
    write_notes(course / "02 Exam.md", "end: 0:04", "mute: 0:05-0:06")
    write_notes(course / "Second.md", "start: 0:04")
    assert "it would publish what" in sitegen("build", course, status=2).err
    write_notes(course / "Second.md", "start: 0:04", "cut: 0:05-0:06")
    assert planned(sitegen, course) == ["02 Exam.mp4", "Second.mp4"]


def test_the_twin_of_a_video_that_was_put_aside(sitegen, course, media):
    (course / "_old").mkdir()
    for path in course.glob("02 Exam.*"):
        path.rename(course / "_old" / path.name)
    shutil.copy(media / "twin.mp3", course / "Sound.mp3")
    assert "which is skipped" in sitegen("build", course, status=2).err
    (course / "Sound.md").touch()
    assert planned(sitegen, course) == ["Sound.mp3"]


def test_a_backup_and_a_hosted_lecture_stop_nothing(sitegen, course, media):
    write_notes(course / "02 Exam.md", "draft: true", "url: https://example.org/exam.mp4")
    (course / "_originals").mkdir()
    (course / "02 Exam.mp4").rename(course / "01 Heaps.mp4")
    shutil.copy(media / "exam.mp4", course / "_originals")
    assert planned(sitegen, course) == ["01 Heaps.mp4"]
    (course / "01 Heaps.mp4").rename(course / "02 Exam review.mp4")
    assert "may be that recording" in sitegen("build", course, status=2).err


def test_a_recording_renamed_with_one_of_its_caption_files(sitegen, course):
    (course / "02 Exam.mp4").rename(course / "02 Review.mp4")
    shutil.copy(course / "02 Exam.vtt", course / "02 Review.de.vtt")
    assert "may be that recording" in sitegen("build", course, status=2).err


def test_a_rebuild_reads_no_recording_again(sitegen, course, media, monkeypatch):
    shutil.copy(media / "exam.mp4", course / "Spare.mp4")
    shutil.copy(media / "twin.mp3", course / "Sound.mp3")
    (course / "a.vtt").write_text(captions(script(1)))
    (course / "a.md").write_text("![](clip.mp4)")
    shutil.copy(media / "exam.mp4", course / "clip.mp4")
    sitegen("build", course)
    assert slugs(course) == ["a"]
    assert not [name for name in contents(course / "site") if name.endswith((".mp4", ".m4a"))]

    read, file_digest = [], hashlib.file_digest
    monkeypatch.setattr(
        hashlib, "file_digest", lambda file, kind: read.append(file.name) or file_digest(file, kind)
    )
    monkeypatch.setattr(StageRunner, "map", None)
    sitegen("build", course)
    assert not [name for name in read if name.endswith((".mp4", ".mp3"))]


def test_corrections_follow_their_recording(sitegen, course):
    write_notes(course / "02 Exam.md")
    (course / "02 Exam.corrections.txt").write_text("0:01 not a slide")
    shutil.copy(course / "02 Exam.mp4", course / "Spare.mp4")
    assert planned(sitegen, course) == ["02 Exam.mp4"]
    (course / "02 Exam.mp4").unlink()
    assert "Spare.mp4 may be that recording" in sitegen("build", course, status=2).err
