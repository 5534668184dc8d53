"""A course learns from the chapters that its author places, in files or in the editor."""

import shutil

import pytest

from sitegen.build import following
from sitegen.cli.main import run
from tests.chapters.lectures import TOPICS
from tests.courses import captions, fresh_copy, lecture_json
from tests.editor.server.desk import Desk, build


def starts(course, slug):
    return [chapter["start"] for chapter in lecture_json(course, slug)["chapters"]]


def place_chapters(course, seconds, stems="ab"):
    for stem in stems:
        lines = (f"{start // 60}:{start % 60:02} Step {start}\n" for start in range(0, 320, seconds))
        (course / f"{stem}.chapters.txt").write_text("".join(lines))


@pytest.fixture(scope="module")
def untaught(tmp_path_factory):
    course = tmp_path_factory.mktemp("taste")
    topics = [" ".join(text.split()).split(". ") for text in TOPICS.values()]
    for at, stem in enumerate("abcd"):
        sentences = [f"{sentence}." for topic in topics[at:] + topics[:at] for sentence in topic]
        (course / f"{stem}.vtt").write_text(captions(sentences, 8))
    (course / "sitegen.toml").write_text('language = "en"\n[speech]\nquality = "fast"\n')
    build(course)
    return course


@pytest.fixture
def course(untaught, tmp_path):
    return shutil.copytree(untaught, tmp_path / "course")


def test_two_lectures_teach_the_others_unless_they_are_checked_or_it_is_turned_off(
    course, untaught, tmp_path
):
    (course / "d.md").write_text("---\nchecked: true\n---\n")
    place_chapters(course, 40, "a")
    build(course)
    assert starts(course, "c") == starts(untaught, "c")
    place_chapters(course, 40, "b")
    build(course)
    assert len(starts(course, "c")) >= len(starts(untaught, "c")) + 2
    assert starts(course, "a") == list(range(0, 320, 40))
    assert starts(course, "d") == starts(untaught, "d")
    build(copy := fresh_copy(course, tmp_path / "copy"))
    assert starts(copy, "c") == starts(course, "c")
    with (course / "sitegen.toml").open("a") as settings:
        settings.write("[chapters]\nlearn = false\n")
    build(course)
    assert starts(course, "c") == starts(untaught, "c")


def test_drafts_teach_only_once_their_times_are_changed(course, monkeypatch):
    studied = []
    monkeypatch.setattr(following, "_saved_lesson", lambda lecture, _: studied.append(lecture.source.slug))
    assert run(["draft", str(course), "--jobs", "1"]) == 0
    drafts = [course / f"{stem}.chapters.txt" for stem in "ab"]
    for draft in drafts:
        draft.write_text(draft.read_text().rstrip() + ", retitled\n")
    build(course)
    assert lecture_json(course, "a")["chapters"][-1]["title"].endswith("retitled") and not studied
    for draft in drafts:
        draft.write_text(draft.read_text() + "5:15 The end\n")
    build(course)
    assert sorted(studied) == ["a", "b"]


def test_checking_or_retitling_in_the_editor_moves_no_chapter(course):
    place_chapters(course, 40)
    build(course)
    taught = {slug: starts(course, slug) for slug in "cd"}
    desk = Desk(course)
    desk.edit("checked", "c", checked=True)
    desk.edit("chapter-title", "c", start=0, title="Mine")
    desk.edit("chapter-title", "a", start=0, title="Mine")
    desk.build()
    assert {slug: starts(course, slug) for slug in "cd"} == taught
    desk.edit("checked", "d", checked=True)
    place_chapters(course, 160)
    desk.build()
    assert {slug: starts(course, slug) for slug in "cd"} == taught
