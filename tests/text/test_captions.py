from contextlib import suppress
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sitegen.errors import LectureError
from sitegen.export.webvtt import captions_vtt
from sitegen.media.subtitles import read_subtitles
from sitegen.model import Cue
from sitegen.text.captions import declared_language, parse_captions
from tests.recordings import ffmpeg, recording

SRT = """1
00:00:01,000 --> 00:00:03,500
A heap is a tree.

2
00:00:04,000 --> 00:00:06,000
Its root is
the smallest key.

3
00:00:07,000 --> 00:00:09,000
42
"""
CUES = (Cue(1, 3.5, "A heap is a tree."), Cue(4, 6, "Its root is\nthe smallest key."), Cue(7, 9, "42"))
SECOND_TIMES = "00:00:04,000 --> 00:00:06,000"

ROLLING = """WEBVTT
Kind: captions
Language: en-GB

00:00:01.000 --> 00:00:03.000 align:start position:0%
\x20
a<00:00:01.500><c> heap</c><00:00:02.400><c> is</c>

00:00:03.000 --> 00:00:03.010 align:start position:0%
a heap is
\x20

00:00:03.010 --> 00:00:05.000 align:start position:0%
a heap is
a<00:00:04.500><c> tree</c>

00:00:05.000 --> 00:00:05.010 align:start position:0%
a tree
\x20

00:00:05.010 --> 00:00:30.000 align:start position:0%
a tree
a<00:00:05.500><c> tree</c>
"""


def spaced(*texts, name="a.vtt", **options):
    blocks = (f"00:{2 * n:02}.000 --> 00:{2 * n + 2:02}.000\n{text}\n\n" for n, text in enumerate(texts))
    return [
        (cue.speaker, cue.text) for cue in parse_captions("WEBVTT\n\n" + "".join(blocks), name, **options)
    ]


@pytest.mark.parametrize(
    "text",
    [
        SRT,
        "\ufeff" + SRT.replace("\n", "\r\n"),
        SRT.replace("\n", "\r"),
        SRT.replace("\n", "\n\n"),
        SRT.replace("\n\n", "\n"),
        SRT.replace("\n", " \t\n"),
        SRT.replace(" ", "\u00a0"),
        "Captions for week 3\n\n" + SRT + "\x1a",
        "WEBVTT\n\nSTYLE\n::cue { color: red }\n\n" + SRT.replace(",", "."),
        "WEBVTT\n\n" + SRT.replace("\n\n2", "\n\nNOTE at 00:00:03 --> check\nthis\n\nsecond cue"),
    ],
)
def test_layouts_give_the_same_cues(text):
    assert parse_captions(text, "a.srt") == CUES


@pytest.mark.parametrize(
    "times",
    [
        "00:0:04 --> 00:0:06",
        "0:04-->0:06",
        "00:00:04.0 -> 00:00:06.00",
        "00:00:04:000 –> 00:00:06:000",
        "00:00:04,000 \uf0e0 00:00:06,000",
        "00: 00: 04, 000 → 00: 00: 06, 000",
        "00:00:04,000 --> 00:00:06,000 X1:10 X2:20",
    ],
)
def test_sloppy_times_are_read(times):
    assert parse_captions(SRT.replace(SECOND_TIMES, times), "a.srt") == CUES


@pytest.mark.parametrize(
    "times",
    [
        "00:00:O4,000 --> 00:00:06,000",
        "00:00:04,000 00:00:06,000",
        "00:00:04,000 -->",
        "00:00:04,000 --> 00:00:66,000",
        "00;00;04,000 --> 00;00;06,000",
        "00:00:04,000 --> 00:00:0 6,000",
        "00:00:04,000 --> 00:00:06 000",
        "00:40:04,000 --> 00:00:06,000",
        "The times are gone.",
    ],
)
def test_a_mistyped_cue_is_named(times):
    with pytest.raises(LectureError, match=r"^a\.srt, line 6: "):
        parse_captions(SRT.replace(SECOND_TIMES, times), "a.srt")


@pytest.mark.parametrize("text", [SRT, "WEBVTT\n\n" + SRT.replace("1\n", "", 1).replace("\n2\n", "\n")])
def test_no_single_slip_loses_a_cue_or_shows_its_times(text):
    lines = [SECOND_TIMES, "00:00:01,000 --> 00:00:03,500"]
    for line, slip, width in ((a, b, c) for a in lines for b in ("", *"x9 :,>\n") for c in (0, 1)):
        for at in range(len(line)):
            with suppress(LectureError):
                cues = parse_captions(text.replace(line, line[:at] + slip + line[at + width :]), "a.srt")
                assert len(cues) == 3
                assert all(any(cue.text in read.text for read in cues) for cue in CUES)


def test_text_on_the_line_of_the_times_is_kept():
    assert parse_captions("0:01 --> 0:02 line:0 Note: heaps.", "a.srt") == (Cue(1, 2, "Note: heaps."),)


def test_settings_and_commented_cues_are_not_text():
    text = (
        "NOTE\n0:00 -> 0:01\nWithheld.\n\n0:01 --> 0:02 align: start\nHeaps.\n\nNOTE\n0:02 --> 0:03\nTrees."
    )
    assert parse_captions(text, "a.vtt") == (Cue(1, 2, "Heaps."), Cue(2, 3, "Trees."))


def test_endless_captions_are_refused():
    with pytest.raises(LectureError, match="over the limit"):
        parse_captions("0:01 --> 0:02\n" + "a" * 3_000_001, "a.srt")


def test_a_cue_with_no_time_gets_some():
    cues = parse_captions(SRT.replace(SECOND_TIMES, "00:00:04,000 --> 00:00:03,000"), "a.srt")
    assert cues[1].start == 4
    assert 5 < cues[1].end < 7


def test_files_without_cues():
    assert parse_captions("", "a.vtt") == parse_captions("WEBVTT\n\nNOTE nothing\n", "a.vtt") == ()
    with pytest.raises(LectureError, match="no caption times"):
        parse_captions("Welcome to the lecture.", "a.vtt")
    with pytest.raises(LectureError, match="no caption times"):
        parse_captions("WEBVTT\n\nWelcome to the lecture.", "a.vtt")


@pytest.mark.parametrize(
    "text",
    [
        "a < b and c > d",
        "vector<int> and <script>alert(1)</script>",
        "x --> y",
        "f(x)&notin {{ y }}",
        "We meet at 10:30 -> room 4",
        "10:30",
        "NOTE that this is said",
        "3:1, 2:1 or 1:1",
    ],
)
def test_text_stays_text(text):
    assert spaced("First.", text, "Last.") == [("", "First."), ("", text), ("", "Last.")]


def test_markup_is_removed():
    marked = '{\\an8}<font color="red"><i>R&amp;D</i></font> <ruby>木<rt>き</rt></ruby> <c.loud>&lt;b&gt;</c>'
    assert spaced(marked) == [("", "R&D 木 <b>")]


def test_rolling_captions_come_out_once():
    assert parse_captions(ROLLING, "a.vtt") == (
        Cue(1, 3, "a heap is"),
        Cue(3.01, 5, "a tree"),
        Cue(5.01, 6.5, "a tree"),
    )
    assert declared_language(ROLLING) == "en-GB"
    assert declared_language(SRT) == ""


def test_rolling_without_word_times_but_not_plain_repetition():
    assert [text for _, text in spaced("one", "one\ntwo", "two\nthree")] == ["one", "two", "three"]
    assert len(spaced("No.", "No.", "No.")) == 3


def test_speakers():
    zoom = ["Dr. A (she/her): Heaps.", "b's iPad: Why?", "Dr. A (she/her): Note: speed."]
    assert spaced(*zoom) == [
        ("Dr. A (she/her)", "Heaps."),
        ("b's iPad", "Why?"),
        ("Dr. A (she/her)", "Note: speed."),
    ]
    assert spaced("(A)\nHeaps.", "(B)\nWhy?", "(A)\nSpeed.") == [
        ("A", "Heaps."),
        ("B", "Why?"),
        ("A", "Speed."),
    ]
    assert spaced("A: Heaps.", name="x.transcript.vtt") == [("A", "Heaps.")]
    assert spaced("<v A>Heaps?</v>\n<v.loud B>Yes,", "and trees.", "<v ->So.") == [
        ("A", "Heaps?"),
        ("B", "Yes,"),
        ("B", "and trees."),
        ("", "So."),
    ]


def test_a_colon_alone_makes_no_speaker():
    assert spaced("Note: heaps.", "Warning: trees.") == [("", "Note: heaps."), ("", "Warning: trees.")]
    assert spaced("Part 1: Heaps", "Part 1: Trees", speech=False)[0] == ("", "Part 1: Heaps")
    hall = spaced(*["Heaps."] * 8, "The rule is: sift.", *["guest: Why?"] * 3)
    assert hall[8:10] == [("", "The rule is: sift."), ("guest", "Why?")]


def test_braces_are_markup_only_in_pairs():
    assert spaced("The set {b} is {i}small{/i}.") == [("", "The set {b} is small.")]


LINE = st.lists(st.text("ab1:<>&-{}é木", min_size=1, max_size=6), min_size=1, max_size=4).map(" ".join)


@given(st.lists(st.tuples(st.lists(LINE, min_size=1, max_size=2), LINE), max_size=5))
def test_what_we_write_we_read(parts):
    cues = tuple(Cue(n, n + 0.5, "\n".join(lines), f"A{voice}a") for n, (lines, voice) in enumerate(parts))
    assert parse_captions(captions_vtt(cues), "a.vtt", speech=False) == cues


SCRAPS = [
    *"\n\n :.,<>&;09²٣a木\0",
    "-->",
    "\n00:01.000 --> 00:02.000\n",
    "NOTE ",
    "<v ",
    "A: ",
    "&#0;",
    "WEBVTT",
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(SCRAPS), max_size=30).map("".join))
def test_any_input_gives_sound_cues_or_a_message(text):
    try:
        cues = parse_captions(text, "a.vtt")
    except LectureError as error:
        assert str(error).startswith("a.vtt")
        assert "\n" not in str(error)
    else:
        assert all(cue.text.strip() and 0 <= cue.start <= cue.end for cue in cues)
        assert all(a.start <= b.start for a, b in pairwise(cues))


@pytest.mark.parametrize(("name", "codec"), [("a.mp4", "mov_text"), ("a.mkv", "srt"), ("a.mkv", "ass")])
def test_subtitles_inside_a_recording(tmp_path, name, codec):
    (tmp_path / "en.srt").write_text(SRT)
    (tmp_path / "de.srt").write_text(SRT.replace("A heap is a tree.", "Bäume & a < b"), encoding="utf-8")
    ffmpeg(
        *(
            "-f",
            "lavfi",
            "-i",
            "color=s=32x32:r=1:d=10",
            "-i",
            tmp_path / "en.srt",
            "-i",
            tmp_path / "de.srt",
        ),
        *("-map", "0", "-map", "1", "-map", "2", "-c:s", codec, tmp_path / name),
    )
    video = recording(tmp_path / name)
    english, german = (parse_captions(read_subtitles(video, s), name) for s in video.probe.subtitles)
    assert english == CUES
    assert german[0].text == "Bäume & a < b"
