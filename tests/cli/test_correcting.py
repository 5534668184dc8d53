"""Drafts, trims, and one lecture's chapters."""

import json
import re
import shutil
import zlib

import msgspec
import pytest

from sitegen.chapters.titles import writer
from sitegen.media.probe import probe
from tests.courses import HEAPS, TINY, captions, clip, contents, lecture_json, script, slugs, transcript


@pytest.fixture
def spoken(tmp_path):
    clip(tmp_path / "course/a.m4a", 24)
    (tmp_path / "course/sitegen.toml").write_text(TINY)
    return tmp_path / "course"


def test_edited_drafts_win_and_nothing_is_recognised_again(sitegen, spoken, speech_tasks):
    sitegen("build", spoken)
    before = lecture_json(spoken, "a")
    assert speech_tasks
    speech_tasks.clear()
    sitegen("draft", spoken)
    sitegen("build", spoken)
    assert lecture_json(spoken, "a") == before

    text = (spoken / "a.vtt").read_text()
    (spoken / "a.vtt").write_text(text.replace("hospital", "clinic"))
    with (spoken / "a.chapters.txt").open("a") as file:
        file.write("0:20 My own title\n")
    edited = {name: (spoken / name).read_bytes() for name in ("a.vtt", "a.chapters.txt")}
    assert "Kept your" in sitegen("draft", spoken).out
    sitegen("prune", spoken)
    sitegen("build", spoken)
    after = lecture_json(spoken, "a")
    assert "clinic" in transcript(spoken, "a")
    assert (before["automatic"], after["automatic"]) == (True, True)
    assert [(s["start"], s["end"]) for s in after["sentences"]] == [
        (s["start"], s["end"]) for s in before["sentences"]
    ]
    assert (after["chapters"][-1]["start"], after["chapters"][-1]["title"]) == (20, "My own title")
    assert edited == {name: (spoken / name).read_bytes() for name in edited}
    assert not speech_tasks


def test_a_doubtful_word_comes_with_its_lecture_time_and_sentence(sitegen, spoken, monkeypatch):
    monkeypatch.setattr("sitegen.text.corrections.DOUBTFUL_BELOW", 1.01)
    assert re.search(r"  hospital\n +a\.m4a 0:\d\d  [A-Z].* hospital\b", sitegen("draft", spoken).out)


def test_an_untouched_draft_follows_the_settings(sitegen, spoken):
    sitegen("draft", spoken)
    (spoken / "sitegen.toml").write_text(f'{TINY}[replace]\nhospital = "infirmary"\n')
    sitegen("build", spoken)
    assert lecture_json(spoken, "a")["automatic"]
    sitegen("draft", spoken)
    assert "infirmary" in (spoken / "a.vtt").read_text()
    assert "infirmary" in transcript(spoken, "a")


def test_renaming_and_the_chapters_command_recognise_nothing_again(sitegen, spoken, speech_tasks):
    said = sitegen("chapters", spoken / "a.m4a").out
    speech_tasks.clear()
    (spoken / "a.m4a").rename(spoken / "-b #1 50% & 'more'?: é.m4a")
    sitegen("build", spoken)
    assert said == (spoken / "site/lectures/b-1-50-more-e/chapters.vtt").read_text()
    assert not speech_tasks


def test_what_is_trimmed_or_withheld_is_nowhere(sitegen, course):
    shutil.copy(HEAPS, course / "c.mp4")
    shutil.copy(HEAPS.with_suffix(".pdf"), course / "c.pdf")
    lines = ["Queues come first."] * 7 + ["The zeppelin is secret."] * 6 + ["Sorting comes last."] * 7
    (course / "c.vtt").write_text(captions(lines))
    (course / "c.chapters.txt").write_text("0:00 Queues\n0:28 Zeppelin\n0:52 Sorting")
    sitegen("build", course)
    hidden_pictures = [s["image"] for s in lecture_json(course, "c")["slides"] if "binary heap" in s["title"]]
    assert len(hidden_pictures) == 2

    (course / "c.md").write_text("---\nstart: 0:04\ncut: 0:24-0:58\n---")
    (course / "b.md").write_text("---\ndraft: true\n---")
    sitegen("build", course)
    lecture, site = lecture_json(course, "c"), contents(course / "site")
    assert slugs(course) == ["a", "c"]
    assert [(c["start"], c["title"]) for c in lecture["chapters"]] == [(0, "Queues"), (20, "Sorting")]
    assert probe(course / "site/lectures/c/video.mp4").duration == pytest.approx(44.4, abs=0.3)
    assert not {f"lectures/c/{name}" for name in hidden_pictures} & site.keys()
    site |= {name: zlib.decompress(data) for name, data in site.items() if name.startswith(".sitegen-kept")}
    for secret in (b"zeppelin", b"pointers", b"bloom"):
        assert not [name for name, data in site.items() if secret in data.lower()]


def test_fast_quality_needs_no_title_writer(sitegen, tmp_path, monkeypatch):
    (tmp_path / "b.vtt").write_text(captions(script(1)))
    monkeypatch.setattr(writer, "_model_label", lambda: "never-converted")
    monkeypatch.setattr(writer, "BASE", "nobody/never-fetched")
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    sitegen("build", tmp_path, "--quality", "fast")
    assert "--quality fast" in sitegen("build", tmp_path, status=2).err


def test_titles_that_were_not_chosen_are_not_published(sitegen, tmp_path):
    (tmp_path / "b.vtt").write_text(captions(script(1)))
    sitegen("build", tmp_path, "--quality", "fast")
    [record] = (tmp_path / "site/.sitegen-kept").iterdir()
    chapters = msgspec.msgpack.decode(zlib.decompress(record.read_bytes()))["chapters"]
    assert chapters and not any(chapter["alternatives"] for chapter in chapters)


def test_a_failed_lecture_keeps_its_page_unless_it_was_trimmed_since(sitegen, course):
    shutil.copy(HEAPS.with_suffix(".pdf"), course / "a.pdf")
    sitegen("build", course)
    good = contents(course / "site")
    assert lecture_json(course, "a")["slides"]
    (course / "a.m4a").write_bytes(b"")
    for _ in ("with the cache", "without it"):
        assert "a.m4a" in sitegen("build", course, status=1).err
        assert contents(course / "site") == good
        shutil.rmtree(course / ".sitegen")
    (course / "a.md").write_text("---\nend: 0:10\n---")
    sitegen("build", course, status=1)
    assert slugs(course) == ["b"]
    assert not (course / "site/lectures/a").exists()


def test_chapters_inside_a_recording_are_the_authors(sitegen, course):
    (course / "a.chapters.txt").write_text("0:00 One & <two>\n0:12 Three\n0:25 Four")
    assert sitegen("chapters", course / "a.m4a", "--format", "youtube").out.split("\n")[1] == "0:12 Three"
    sitegen("chapters", course / "a.m4a", "--format", "embed", "-o", course / "c.m4a")
    sitegen("chapters", course / "a.m4a", "--format", "embed", "-o", course / "c.m4a", status=2)
    shutil.copy(course / "a.vtt", course / "c.vtt")
    sitegen("build", course)
    assert [c["title"] for c in lecture_json(course, "c")["chapters"]] == ["One & <two>", "Three", "Four"]
    assert [c.start for c in probe(course / "site/lectures/c/audio.m4a").chapters] == [0, 12, 25]


def test_chapters_of_a_caption_file_with_no_course(sitegen, tmp_path):
    (tmp_path / "talk.vtt").write_text(captions(script(0) + script(1), seconds=15))
    found = json.loads(sitegen("chapters", tmp_path / "talk.vtt", "--format", "podcast").out)["chapters"]
    assert found[0]["startTime"] == 0
    assert len(found) > 1
