import json
import subprocess
from itertools import accumulate, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitegen.errors import LectureError, UsageError
from sitegen.export.formats import FORMATS
from sitegen.media.embed import embed_chapters
from sitegen.model import Chapter
from tests.recordings import ffmpeg

CHAPTERS = (Chapter(0, 61.5, "Q&A"), Chapter(61.5, 3723, "a < b --> c"), Chapter(3723, 4000, "</script>"))
AWKWARD = (
    Chapter(0, 0.5, "a=b; #1 & <c> -->"),
    Chapter(0.5, 1.25, "C:\\ 講義\\"),
    Chapter(1.25, 2, "[CHAPTER]"),
)


def embedded(path):
    report = subprocess.check_output(["ffprobe", "-v", "error", "-of", "json", "-show_chapters", path])
    return [(float(c["start_time"]), c["tags"]["title"].strip()) for c in json.loads(report)["chapters"]]


def packets(path):
    command = [
        "ffmpeg",
        "-v",
        "error",
        "-i",
        path,
        "-map",
        "0:v?",
        "-map",
        "0:a",
        "-c",
        "copy",
        "-f",
        "streamhash",
        "-",
    ]
    return subprocess.check_output(command)


def test_text_formats():
    assert FORMATS["vtt"](CHAPTERS[:2]) == (
        "WEBVTT\n\n1\n00:00:00.000 --> 00:01:01.500\nQ&amp;A\n\n"
        "2\n00:01:01.500 --> 01:02:03.000\na &lt; b --<c></c>&gt; c\n"
    )
    assert FORMATS["peertube"](CHAPTERS) == "0:00 Q&A\n1:01 a < b --> c\n1:02:03 </script>\n"
    assert FORMATS["youtube"](CHAPTERS) == "0:00 Q&A\n1:01 a ＜ b --＞ c\n1:02:03 ＜/script＞\n"


def test_json_formats():
    podcast = json.loads(FORMATS["podcast"](CHAPTERS))
    assert podcast["version"] == "1.2.0"
    assert podcast["chapters"][1] == {"startTime": 61.5, "endTime": 3723, "title": "a < b --> c"}
    assert json.loads(FORMATS["plyr"](CHAPTERS))["points"][1] == {"time": 61, "label": "a &lt; b --&gt; c"}
    paella = json.loads(FORMATS["paella"](CHAPTERS))["chapters"]["chapterList"]
    assert paella[2] == {"id": "chapter3", "title": "</script>", "time": 3723}
    assert not any("</script>" in FORMATS[name](CHAPTERS) for name in ("podcast", "plyr", "paella"))


@given(st.lists(st.floats(0.1, 40), min_size=2, max_size=12))
def test_youtube_lines_meet_its_rules_or_are_refused(lengths):
    chapters = [Chapter(start, end, "Two\nlines") for start, end in pairwise(accumulate(lengths))]
    try:
        lines = FORMATS["youtube"](chapters).splitlines()
    except LectureError:
        assert sum(chapter.end - chapter.start >= 11 for chapter in chapters) < 3
        return
    starts = [60 * int(line.split(":")[0]) + int(line.split(":")[1][:2]) for line in lines]
    assert starts[0] == 0
    assert len(starts) >= 3
    assert all(end - start >= 10 for start, end in pairwise([*starts, chapters[-1].end]))


@pytest.mark.parametrize("name", ["a.mp4", "a.MOV", "a.mkv", "a.webm", "a.mp3", "a.m4a"])
def test_embedded_chapters_replace_the_old_and_leave_the_packets_alone(tmp_path, name):
    original, first, second = (tmp_path / f"{number}{name}" for number in range(3))
    picture = [] if name in ("a.mp3", "a.m4a") else ["-f", "lavfi", "-i", "testsrc2=64x48:5:d=2"]
    ffmpeg(*picture, "-f", "lavfi", "-i", "sine=d=2", original)
    embed_chapters(original, [Chapter(time / 2, time / 2 + 0.5, "Old") for time in range(4)], first)
    embed_chapters(first, AWKWARD, second)
    assert embedded(second) == [(chapter.start, chapter.title) for chapter in AWKWARD]
    assert packets(second) == packets(original)


def test_embedding_late_chapters_or_none(tmp_path):
    ffmpeg("-f", "lavfi", "-i", "sine=d=2", tmp_path / "a.m4a")
    embed_chapters(tmp_path / "a.m4a", AWKWARD[1:], tmp_path / "late.m4a")
    assert [start for start, _ in embedded(tmp_path / "late.m4a")] == [0, 1.25]
    embed_chapters(tmp_path / "late.m4a", [], tmp_path / "none.m4a")
    assert embedded(tmp_path / "none.m4a") == []


def test_a_format_without_chapters_is_refused_and_matroska_takes_its_place(tmp_path):
    original = tmp_path / "a.avi"
    ffmpeg("-f", "lavfi", "-i", "testsrc2=64x48:5:d=2", "-f", "lavfi", "-i", "sine=d=2", original)
    with pytest.raises(UsageError, match="cannot hold chapters"):
        embed_chapters(original, AWKWARD, tmp_path / "b.avi")
    embed_chapters(original, AWKWARD, tmp_path / "b.mkv")
    assert len(embedded(tmp_path / "b.mkv")) == 3
    with pytest.raises(UsageError, match="the recording itself"):
        embed_chapters(tmp_path / "b.mkv", AWKWARD, tmp_path / "b.mkv")
