"""The same two slides, stored in the ways that cameras and recorders store them."""

import av
import cv2
import pytest
from pytest import approx

from tests.recordings import ffmpeg
from tests.slides.decks import HASHING, HEAPS, HEIGHT, WIDTH, film, slide, slides_of, starts, titles


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    return film(tmp_path_factory.mktemp("plain") / "a.mp4", [(slide(*HEAPS), 6), (slide(*HASHING), 6)])


def check(path, runner):
    slides = slides_of(path, runner)
    assert titles(slides) == ["Binary heaps", "Hash tables"]
    assert starts(slides) == approx([0, 6], abs=1)
    height, width = cv2.imread(str(runner.picture(slides[1].image))).shape[:2]
    assert width / height == approx(WIDTH / HEIGHT, abs=0.02)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("ten-bit.mkv", "-pix_fmt yuv420p10le -preset ultrafast"),
        ("full-colour.mov", "-pix_fmt yuv444p -preset ultrafast"),
        ("hevc.mp4", "-c:v libx265 -preset ultrafast -x265-params log-level=none:keyint=16"),
        ("anamorphic.mp4", "-vf scale=576:432,setsar=4/3 -preset ultrafast"),
        ("variable-rate.mp4", "-vf select='eq(n,0)+eq(n,24)+eq(n,47)' -fps_mode vfr -bf 0"),
        ("offset.mts", "-preset veryfast -g 16 -output_ts_offset 100 -f mpegts"),
        ("no-index.webm", "-c:v libvpx -deadline realtime -b:v 300k -g 20 -live 1"),
        ("b-frames.avi", "-c:v mpeg4 -bf 2 -q:v 3"),
        ("old.wmv", "-q:v 3"),
    ],
)
def test_formats(plain, tmp_path, runner, name, options):
    ffmpeg("-i", plain, *options.split(), tmp_path / name)
    check(tmp_path / name, runner)


@pytest.mark.parametrize(
    ("turn", "degrees"), [("transpose=1", 90), ("hflip,vflip", 180), ("transpose=2", 270)]
)
def test_a_rotation_flag_is_obeyed(plain, tmp_path, runner, turn, degrees):
    ffmpeg("-i", plain, "-vf", turn, "-preset", "ultrafast", tmp_path / "turned.mp4")
    with av.open(str(tmp_path / "turned.mp4")) as source, av.open(str(tmp_path / "a.mp4"), "w") as target:
        stream = target.add_stream_from_template(source.streams.video[0])
        stream.set_display_rotation(degrees)
        for packet in source.demux():
            if packet.size:
                packet.stream = stream
                target.mux(packet)
    check(tmp_path / "a.mp4", runner)


def test_a_change_of_resolution(plain, tmp_path, runner):
    ffmpeg("-i", plain, "-t", 3, "-preset", "ultrafast", tmp_path / "1.ts")
    later = ("-vf", "scale=1024:576", "-output_ts_offset", 3, "-preset", "ultrafast")
    ffmpeg("-ss", 3, "-i", plain, *later, tmp_path / "2.ts")
    (tmp_path / "a.mts").write_bytes((tmp_path / "1.ts").read_bytes() + (tmp_path / "2.ts").read_bytes())
    check(tmp_path / "a.mts", runner)


def test_half_a_second(tmp_path, runner):
    [found] = slides_of(film(tmp_path / "a.mp4", [(slide(*HEAPS), 0.5)]), runner)
    assert (found.start, found.end, found.title) == (0, 0.5, "Binary heaps")


def test_a_damaged_stretch_does_not_lose_the_rest(plain, tmp_path, runner):
    data = bytearray(plain.read_bytes())
    middle = data.index(b"mdat") + 3000
    data[middle : middle + 400] = bytes(range(200)) * 2
    (tmp_path / "a.mp4").write_bytes(data)
    assert titles(slides_of(tmp_path / "a.mp4", runner))[-1] == "Hash tables"
