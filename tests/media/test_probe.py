import os
import random
import re

import pytest

from sitegen.errors import LectureError
from sitegen.media import probe as probing
from sitegen.media.embed import embed_chapters
from sitegen.media.probe import probe
from sitegen.model import Chapter, SubtitleStream
from tests.recordings import ffmpeg

PICTURE = ("-f", "lavfi", "-i", "testsrc2=160x90:10:d=4")
SOUND = ("-f", "lavfi", "-i", "anoisesrc=d=4:r=22050:seed=1")
WHOLE = {
    "index first.mp4": (*PICTURE, *SOUND, "-movflags", "+faststart"),
    "index last.mov": (*PICTURE, *SOUND),
    "a.mkv": (*PICTURE, *SOUND),
    "a.avi": (*PICTURE, *SOUND),
    "a.wmv": (*PICTURE, *SOUND),
    "a.mp3": SOUND,
    "a.wav": SOUND,
    "a.flac": SOUND,
    "a.ogg": SOUND,
    "a.opus": SOUND,
    "a.mts": (*PICTURE, *SOUND, "-c:v", "libx264"),
    "a.m2ts": (*PICTURE, *SOUND, "-c:v", "libx264"),
    "live.webm": (*PICTURE, *SOUND, "-c:v", "libvpx", "-live", 1),
}


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    folder = tmp_path_factory.mktemp("whole")
    for name, options in WHOLE.items():
        ffmpeg(*options, folder / name)
    return folder


def refusal(path, cause):
    with pytest.raises(LectureError, match=cause) as raised:
        probe(path)
    assert str(raised.value).startswith(f"{path}: ")
    assert "\n" not in str(raised.value)


@pytest.mark.parametrize("name", WHOLE)
def test_a_file_that_is_cut_off_or_not_yet_filled_in_is_named(whole, tmp_path, name):
    data = (whole / name).read_bytes()
    assert probe(whole / name).duration == pytest.approx(4, abs=0.2)
    (tmp_path / name).write_bytes(data[: len(data) * 2 // 3 | 1])
    refusal(tmp_path / name, "cut off, or still being copied")
    if name != "a.wav":
        (tmp_path / name).write_bytes(data[: len(data) // 2].ljust(len(data), b"\0"))
        refusal(tmp_path / name, "cut off, or still being copied")


def test_a_browsers_recording_is_whole_only_at_the_end_of_a_block(whole, tmp_path):
    # Browsers leave even the clusters' lengths unknown.
    def unknown_length(cluster):
        return cluster[1] + (b"\xff" if cluster[2][0] & 0x80 else b"\x7f\xff") + b"\xe7"

    data = (whole / "live.webm").read_bytes()
    data, clusters = re.subn(rb"(?s)(\x1f\x43\xb6\x75)(..?)\xe7", unknown_length, data)
    assert clusters
    (tmp_path / "a.webm").write_bytes(data)
    assert probe(tmp_path / "a.webm").duration == pytest.approx(4, abs=0.2)
    (tmp_path / "a.webm").write_bytes(data[:-9])
    refusal(tmp_path / "a.webm", "cut off")


@pytest.mark.parametrize("options", [("-q:a", 2), ("-b:a", "128k", "-ar", 44100), ("-ar", 8000)])
def test_an_mp3_with_no_length_is_doubted_when_it_ends_inside_a_frame(tmp_path, options):
    path = tmp_path / "a.mp3"
    ffmpeg(*SOUND, *options, "-write_xing", 0, "-write_id3v1", 1, "-metadata", "title=T", path)
    assert not probe(path).ends_abruptly
    path.write_bytes(path.read_bytes()[:-150])
    assert probe(path).ends_abruptly


@pytest.mark.parametrize(("name", "packet"), [("a.mts", 188), ("a.m2ts", 192)])
def test_a_camcorders_file_is_doubted_when_it_ends_inside_a_frame(tmp_path, name, packet):
    path = tmp_path / name
    picture = ("-f", "lavfi", "-i", "testsrc2=640x360:10:d=1")
    ffmpeg(*picture, *SOUND, "-c:v", "libx264", "-qp", 0, "-mpegts_m2ts_mode", int(packet == 192), path)
    assert not probe(path).ends_abruptly
    data, doubted = path.read_bytes(), 0
    for tenths in range(3, 9):
        path.write_bytes(data[: len(data) // packet * tenths // 10 * packet])
        doubted += probe(path).ends_abruptly
    assert doubted >= 5


def test_a_file_that_grows_while_it_is_read_is_named(tmp_path, monkeypatch):
    path = tmp_path / "a.ts"
    ffmpeg(*PICTURE, path)
    ffprobe = probing.ffprobe

    def copy_more(*arguments):
        path.write_bytes(path.read_bytes() * 2)
        return ffprobe(*arguments)

    monkeypatch.setattr(probing, "ffprobe", copy_more)
    refusal(path, "still being copied")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (bytes(100_000), "still being copied"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n", "git lfs pull"),
        (b"#EXTM3U\n#EXT-X-TARGETDURATION:4\n#EXTINF:4,\nother.mkv\n#EXT-X-ENDLIST\n", "a playlist"),
        (b"ffconcat version 1.0\nfile other.mkv\n", "a playlist"),
        (b'\xef\xbb\xbf<?xml version="1.0"?>\n<MPD></MPD>', "a playlist"),
        (b"<!DOCTYPE html><title>Sign in</title>", "a web page"),
        (b"Minutes of the meeting\n" * 50, "not a recording"),
    ],
    ids=["empty", "zeros", "lfs", "hls", "concat", "dash", "html", "text"],
)
def test_what_is_not_a_recording_is_named(whole, tmp_path, content, cause):
    os.link(whole / "a.mkv", tmp_path / "other.mkv")
    (tmp_path / "a.mp4").write_bytes(content)
    refusal(tmp_path / "a.mp4", cause)


def test_a_file_that_cannot_be_read_is_named(tmp_path):
    (tmp_path / "a.mp4").symlink_to("unplugged.mp4")
    refusal(tmp_path / "a.mp4", "cannot be read")


def test_limits(tmp_path):
    ffmpeg("-f", "lavfi", "-i", "color=s=8200x16:d=0.1", tmp_path / "wide.mp4")
    refusal(tmp_path / "wide.mp4", "8200×16 is over the limit of 8192")
    ffmpeg("-f", "lavfi", "-i", "color=s=16x16:r=1/3600:d=100000", "-c:v", "mjpeg", tmp_path / "long.mkv")
    refusal(tmp_path / "long.mkv", "hours long, over the limit of 24")


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("live.webm", (*PICTURE, *SOUND, "-c:v", "libvpx", "-live", 1)),
        ("late.mkv", (*PICTURE, "-output_ts_offset", 100)),
        ("late.mp4", (*PICTURE, "-output_ts_offset", 100)),
        ("no header.mp3", (*SOUND, "-af", "volume='gt(t,2)':eval=frame", "-q:a", 2, "-write_xing", 0)),
        ("streamed.wav", (*SOUND, "-seekable", 0)),
        ("silent.wav", (*SOUND, "-af", "volume=0")),
    ],
)
def test_the_duration_is_true_where_the_header_is_not(tmp_path, name, options):
    ffmpeg(*options, tmp_path / name)
    assert probe(tmp_path / name).duration == pytest.approx(4, abs=0.15)


def test_data_that_a_phone_appends_is_no_damage(whole, tmp_path):
    (tmp_path / "a.mp4").write_bytes((whole / "index last.mov").read_bytes() + b"trailer of the maker's own")
    assert probe(tmp_path / "a.mp4").duration == pytest.approx(4, abs=0.1)


def test_text_subtitles_and_chapters_are_found(whole, tmp_path):
    (tmp_path / "a.srt").write_text("1\n00:00:00,000 --> 00:00:01,000\nHello\n")
    tracks = ("-map", "0", "-map", "1", "-map", "1", "-c", "copy", "-metadata:s:s:0", "language=ger")
    ffmpeg(
        "-i",
        whole / "index first.mp4",
        "-i",
        tmp_path / "a.srt",
        *tracks,
        "-c:s",
        "mov_text",
        tmp_path / "a.mp4",
    )
    embed_chapters(
        tmp_path / "a.mp4", [Chapter(0, 1.5, "Ünï & <b>"), Chapter(1.5, 4, "Two")], tmp_path / "b.mp4"
    )
    found = probe(tmp_path / "b.mp4")
    assert found.subtitles == (SubtitleStream(2, "ger"), SubtitleStream(3, ""))
    assert found.chapters == (Chapter(0, 1.5, "Ünï & <b>"), Chapter(1.5, found.duration, "Two"))


def test_zooms_marks_are_not_the_authors_chapters(whole, tmp_path):
    marks = [Chapter(0, 1, "Recording Started"), Chapter(1, 4, "Sharing Started")]
    embed_chapters(whole / "index first.mp4", marks, tmp_path / "zoom_0.mp4")
    assert probe(tmp_path / "zoom_0.mp4").chapters == ()


@pytest.mark.parametrize("name", WHOLE)
def test_a_damaged_header_gives_a_result_or_a_message(whole, tmp_path, name):
    chance = random.Random(name)
    data = bytearray((whole / name).read_bytes())
    for _ in range(12):
        data[chance.randrange(4, 600)] = chance.randrange(256)
    (tmp_path / name).write_bytes(data)
    try:
        assert probe(tmp_path / name).duration > 0
    except LectureError as error:
        assert str(error).startswith(f"{tmp_path / name}: ")
