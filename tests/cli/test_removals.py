"""Cutting, hiding and muting, and what each takes with it."""

import shutil

import av
import pytest

from sitegen.media.probe import probe
from tests.courses import HEAPS, TINY, captions, clip, contents, lecture_json, script, slugs, transcript
from tests.media.test_encode import heard
from tests.recordings import ffmpeg
from tests.slides import decks

MEDIA = {".mp4", ".m4a", ".webp", ".jpg"}


def remove(course, *lines, name="a"):
    (course / f"{name}.md").write_text("\n".join(["---", *lines, "---"]))


def holding(course, secret):
    return [name for name, data in contents(course / "site").items() if secret.encode() in data.lower()]


def test_new_removals_find_nothing_again_and_take_back_a_slides_words(
    sitegen, tmp_path, speech_tasks, slide_tasks
):
    course = tmp_path / "course"
    course.mkdir()
    (course / "sitegen.toml").write_text(TINY)
    misspelt = decks.slide("Priority Kews", "Priority Kews are urgent", "Dyckstra Algorhythm")
    shots = [(decks.slide(*decks.GRAPHS), 6), (misspelt, 6.5), (decks.slide(*decks.HASHING), 11.5)]
    film = decks.film(tmp_path / "film.mp4", shots)
    ffmpeg("-i", film, "-i", HEAPS, "-map", "0:v", "-map", "1:a", "-t", 24, "-c", "copy", course / "a.mp4")
    sitegen("build", course)
    assert "kew" in transcript(course, "a").lower(), "the slide misleads the recogniser"
    speech_tasks.clear()
    slide_tasks.clear()

    remove(course, "hide: 0:06-0:12", "mute: 0:10.5-0:14.5", "cut: 0:20-0:22")
    sitegen("build", course)
    assert not speech_tasks
    tasks = [task.__name__ for task in slide_tasks]
    assert "find_stills" not in tasks
    assert tasks.count("read_shot") <= 2, "only the slide that the cut divides"
    said, lecture = transcript(course, "a"), lecture_json(course, "a")
    assert "urgent item" in said and "hospital" not in said
    assert holding(course, "kews") == holding(course, "algorhythm") == []
    assert [(s["title"], s["start"], s["end"]) for s in lecture["slides"]] == [
        (decks.GRAPHS[0], 0, 6),
        (decks.HASHING[0], pytest.approx(12.5, abs=0.01), 20),
        (decks.HASHING[0], 20, pytest.approx(22, abs=0.3)),
    ]
    video = course / "site/lectures/a/video.mp4"
    with av.open(video) as container:
        light = [frame.time for frame in container.decode(video=0) if frame.to_ndarray()[:99].mean() > 30]
    assert light and not [time for time in light if 6 <= time < 12]
    samples = heard(video)
    assert samples[int(10.6 * 16_000) : int(14.4 * 16_000)].std() < 1e-4 < samples[: 10 * 16_000].std()


def test_a_lecture_hidden_throughout_is_published_as_sound(sitegen, course):
    (course / "a.m4a").unlink()
    clip(course / "a.mp4", 6)
    (course / "a.vtt").write_text(captions(script()[:1]))
    remove(course, "hide: 0:00-9:00")
    sitegen("build", course)
    assert [path.suffix for path in (course / "site/lectures/a").rglob("*") if path.suffix in MEDIA] == [
        ".m4a"
    ]
    assert transcript(course, "a") == script()[0]


def test_a_hosted_lecture_loses_text_and_stills_and_the_author_is_told(sitegen, course):
    (course / "a.m4a").unlink()
    (course / "a.vtt").write_text(captions(script(0)))
    (course / "a.de.vtt").write_text(captions(["Eine Halde."] * 3 + ["Ein Krankenhaus."] + ["Ein Baum."] * 9))
    shutil.copy(HEAPS.with_suffix(".pdf"), course / "a.pdf")
    remove(course, "url: https://example.org/a.mp4")
    sitegen("build", course)
    before = lecture_json(course, "a")
    last = before["slides"][-1]
    assert holding(course, "hospital") and holding(course, "krankenhaus")

    remove(course, "url: https://example.org/a.mp4", "mute: 0:12-0:16", f"hide: {int(last['start'])}-9999")
    assert "the host still has" in sitegen("build", course).err
    after = lecture_json(course, "a")
    assert after["duration"] == before["duration"]
    assert after["sentences"][-1]["start"] == before["sentences"][-1]["start"]
    assert last["title"] not in [slide["title"] for slide in after["slides"]] != []
    assert not (course / "site/lectures/a" / last["image"]).exists()
    assert holding(course, "krankenhaus") == []
    assert "hospital" not in transcript(course, "a")


@pytest.mark.parametrize("field", ["hide", "mute"])
def test_a_failed_lecture_does_not_keep_a_page_from_before_a_removal(sitegen, course, field):
    sitegen("build", course)
    (course / "a.m4a").write_bytes(b"")
    remove(course, f"{field}: 0:10-0:20")
    sitegen("build", course, status=1)
    assert slugs(course) == ["b"]
    assert len(list((course / "site/.sitegen-kept").iterdir())) == 1


def test_a_draft_leaves_out_what_is_removed_and_needs_no_cache(sitegen, tmp_path, speech_tasks):
    course = clip(tmp_path / "course/a.m4a", 24).parent
    (course / "sitegen.toml").write_text(TINY)
    remove(course, "mute: 0:10-0:15")
    sitegen("draft", course)
    draft = (course / "a.vtt").read_text()
    assert "Welcome" in draft and "hospital" not in draft

    (course / "a.vtt").write_text(draft.replace("Welcome", "Welcome back"))
    remove(course, "cut: 0:03-0:07")
    assert "was drafted while 0:10-0:15 was removed" in sitegen("build", course).err
    warm = contents(course / "site")
    shutil.rmtree(course / ".sitegen")
    speech_tasks.clear()
    sitegen("build", course)
    assert contents(course / "site") == warm
    assert not speech_tasks


REMARK = ["Zebulon asked about his marks.", "They were not good at all."] * 5  # From 40 to 80 s.


@pytest.mark.parametrize(
    ("middle", "removal", "titles"),
    [
        ("0:40 An appeal\n1:20 Later", "cut: 0:40-1:19", ["Queues", "Later"]),
        ("0:36 An appeal\n1:28 Later", "cut: 0:40-1:20", ["Queues", "Later"]),
        ("0:40 An appeal\n1:20 Later", "mute: 0:40-1:20", ["Queues", None, "Later"]),
        ("0:40 An appeal\n1:54 Later", "cut: 0:40-1:20", ["Queues", None, "Later"]),
        ("0:40 Zebulon's marks", "cut: 0:40-1:20", ["Queues", None]),
        ("0:40 Zebulon's marks", "hide: 0:40-1:20", ["Queues", "Zebulon's marks"]),
        ("0:08 Before the break\n1:20 Later", "cut: 0:40-1:20", ["Queues", "Before the break", "Later"]),
        ("0:08 Marks", "cut: 0:40-1:20", ["Queues", "Marks"]),
        ("0:08 Zebulon", "cut: 0:40-1:20", ["Queues", None]),
        ("0:40 Later", "start: 0:36", ["Later"]),
    ],
)
def test_a_chapter_whose_matter_is_removed_takes_its_title(sitegen, tmp_path, middle, removal, titles):
    """None stands for a found title."""
    (tmp_path / "sitegen.toml").write_text(TINY)
    (tmp_path / "a.vtt").write_text(captions([*script(0)[:10], *REMARK, *script(1)]))
    (tmp_path / "a.chapters.txt").write_text(f"0:00 Queues\n{middle}")
    remove(tmp_path, removal)
    warnings = sitegen("build", tmp_path).err
    lecture = lecture_json(tmp_path, "a")
    chapters = lecture["chapters"]
    assert [c["title"] if c["title"] in f"Queues {middle}" else None for c in chapters] == titles
    assert ("has a found title" in warnings) == (None in titles)
    assert [c["start"] for c in chapters] == [0, *(c["end"] for c in chapters[:-1])]
    assert chapters[-1]["end"] == lecture["duration"]


def test_parts_and_embedded_chapters_lose_removed_words(sitegen, course):
    (course / "a.vtt").write_text(captions([*script(0)[:4], REMARK[0], *script(0)[4:9]]))
    (course / "a.chapters.txt").write_text("## Zebulon\n0:00 Queues\n0:16 Zebulon\n## Rest\n0:20 Heaps")
    remove(course, "mute: 0:16-0:20")
    sitegen("build", course)
    assert holding(course, "zebulon") == []
    assert [c.title for c in probe(course / "site/lectures/a/audio.m4a").chapters] == ["Queues", "Heaps"]
