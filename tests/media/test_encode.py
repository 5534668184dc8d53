import subprocess
from dataclasses import replace

import av
import numpy as np
import pytest

from sitegen.media.embed import embed_chapters
from sitegen.media.encode import Job, Rate, largest_size, media_name, publish_media
from sitegen.media.frames import open_video
from sitegen.media.packets import extent
from sitegen.model import Chapter, Sound, Timeline
from tests.recordings import ffmpeg, recording

PICTURE = ("-f", "lavfi", "-i", "testsrc2=160x90:10:d=2")
SOUND = ("-f", "lavfi", "-i", "sine=d=2:r=32000")
BOTH = (*PICTURE, *SOUND)


def clock(seconds, size="64x36"):
    """Inputs that tell the time: in second n the picture's level is 20 + 10 n, and the pitch 200 + 100 n."""
    picture = f"color=s={size}:r=10:d={seconds},geq=lum='20+10*floor(T+0.001)':cb=128:cr=128"
    sound = f"aevalsrc='0.3*sin(2*PI*(200+100*floor(t))*t)':s=16000:d={seconds}"
    return ("-f", "lavfi", "-i", picture, "-f", "lavfi", "-i", sound)


def seconds_shown(path, **options):
    """Each frame's time in the file, and the second of the clock that it shows."""
    with av.open(path, options=options) as container:
        return [
            (frame.time, round((frame.to_ndarray()[frame.height // 2, frame.width // 2] - 20.0) / 10))
            for frame in container.decode(video=0)
        ]


def heard(path, **options):
    """The samples, run together as a player does, at 16 kHz."""
    resampler = av.AudioResampler("flt", "mono", 16_000)
    with av.open(path, options=options) as container:
        parts = [part for frame in container.decode(audio=0) for part in resampler.resample(frame)]
    return np.concatenate([part.to_ndarray()[0] for part in parts])


def second_heard(samples, time):
    window = samples[round(time * 16_000) :][:800]
    pitch = np.abs(np.fft.rfft(window, 16_000)).argmax()
    return round((pitch - 200) / 100) if window.std() > 0.01 else None


def assert_in_step(path, expected):
    frames, samples = seconds_shown(path), heard(path)
    for time, second in expected.items():
        assert [shown for start, shown in frames if start <= time][-1] == second
        assert second_heard(samples, time) == second


def whole(path, **changes):
    source = recording(path)
    sound = Sound(source.probe.audio[0].index) if source.probe.audio else None
    job = Job(source, source if sound else None, sound, Timeline(((0, source.probe.duration),)))
    return replace(job, **changes)


def publish(job, tmp_path):
    target = tmp_path / media_name(job)
    media = publish_media(job, target)
    data = target.read_bytes()
    assert data.index(b"moov") < data.index(b"mdat")
    assert media.size == len(data) <= largest_size(job)
    with av.open(target) as container:
        assert container.duration / 1e6 == pytest.approx(job.timeline.duration, abs=0.15)
        assert [s.codec_context.name for s in container.streams] == ["h264"] * media.has_picture + [
            "aac"
        ] * bool(job.sound)
        for stream in container.streams.video:
            assert stream.codec_context.format.name == "yuv420p"
    return target, media


def packets(path, kind):
    with av.open(path) as container:
        return [bytes(packet) for packet in container.demux(**{kind: 0})]


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("hevc.mov", (*BOTH, "-c:v", "libx265", "-x265-params", "log-level=none", "-pix_fmt", "yuv420p10le")),
        ("444.mp4", (*BOTH, "-pix_fmt", "yuv444p")),
        ("10-bit.mkv", (*BOTH, "-pix_fmt", "yuv420p10le")),
        ("full range.mp4", (*BOTH, "-pix_fmt", "yuvj420p")),
        ("live.webm", (*BOTH, "-c:v", "libvpx", "-live", 1)),
        ("a.avi", BOTH),
        ("a.wmv", BOTH),
        ("no sound.mkv", (*PICTURE, "-c:v", "ffv1")),
        ("half a second.avi", (*BOTH, "-t", 0.5)),
    ],
)
def test_what_browsers_cannot_play_is_encoded(tmp_path, name, options):
    ffmpeg(*options, tmp_path / name)
    job = whole(tmp_path / name)
    _, media = publish(job, tmp_path)
    assert (media.url, media.width, media.height) == ("video.mp4", 160, 90)


@pytest.mark.parametrize("name", ["a.m4a", "a.wav", "a.flac", "a.ogg", "cover.mp3"])
def test_sound_alone(tmp_path, name):
    cover = (*PICTURE, "-map", 0, "-map", 1, "-vf", "trim=end_frame=1") if name == "cover.mp3" else ()
    ffmpeg(*SOUND, *cover, tmp_path / name)
    _, media = publish(whole(tmp_path / name), tmp_path)
    assert (media.url, media.has_picture) == ("audio.m4a", False)


@pytest.mark.parametrize(
    ("name", "codec"), [("-a: 100% #1?.MP4", "aac"), ("a.mkv", "aac"), ("mp3 inside.mp4", "libmp3lame")]
)
def test_streams_that_play_are_copied_without_the_metadata(tmp_path, name, codec):
    tags = (
        "-metadata",
        "location=+48.85+002.35/",
        "-metadata",
        "title=Secret",
        "-metadata:s",
        "handler_name=Secret",
    )
    ffmpeg(*BOTH, "-c:a", codec, *tags, "-metadata", "creation_time=2020-01-01T00:00:00Z", tmp_path / name)
    job = whole(tmp_path / name)
    target, _ = publish(job, tmp_path)
    assert packets(target, "video") == packets(tmp_path / name, "video")
    assert (packets(target, "audio") == packets(tmp_path / name, "audio")) == (codec == "aac")
    report = subprocess.check_output(
        ["ffprobe", "-v", "error", "-show_format", "-show_streams", target], text=True
    )
    assert not any(word in report for word in ("48.85", "Secret", "2020-"))


def test_a_camcorders_position_is_not_copied_with_its_picture(tmp_path):
    mark = "h264_metadata=sei_user_data=17ee8c60f84d11d98cd60800200c9a66+MDPM48.85N"
    ffmpeg(*BOTH, "-c:v", "libx264", "-bsf:v", mark, "-c:a", "ac3", tmp_path / "00001.MTS")
    assert b"48.85N" in b"".join(packets(tmp_path / "00001.MTS", "video"))
    target, _ = publish(whole(tmp_path / "00001.MTS"), tmp_path)
    assert b"48.85N" not in target.read_bytes()


def test_interlaced_pictures_are_made_progressive(tmp_path):
    ffmpeg(
        *BOTH, "-s", "160x96", "-c:v", "libx264", "-flags", "+ilme+ildct", "-c:a", "ac3", tmp_path / "a.MTS"
    )
    target, _ = publish(whole(tmp_path / "a.MTS"), tmp_path)
    with av.open(target) as container:
        assert not any(frame.interlaced_frame for frame in container.decode(video=0))


@pytest.mark.parametrize("codec", ["libx264", "mpeg4"])
def test_rotation_and_pixel_shape_are_honoured(tmp_path, codec):
    ffmpeg(*PICTURE, "-vf", "setsar=2", "-c:v", codec, tmp_path / "wide.mp4")
    ffmpeg("-i", tmp_path / "wide.mp4", "-c", "copy", tmp_path / "turned.mp4")
    data = bytearray((tmp_path / "turned.mp4").read_bytes())
    matrix = data.index(b"tkhd") + 44
    data[matrix : matrix + 20] = np.array([0, 1 << 16, 0, -1 << 16, 0], ">i4").tobytes()
    (tmp_path / "turned.mp4").write_bytes(data)
    for name, size in (("wide.mp4", (320, 90)), ("turned.mp4", (90, 320))):
        target, media = publish(whole(tmp_path / name), tmp_path)
        video = recording(target).probe.video
        assert (video.width, video.height) == (media.width, media.height) == size


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv", "a.avi"])
def test_tags_that_are_not_utf8_do_no_harm(tmp_path, name):
    path = tmp_path / name
    ffmpeg(*clock(2), "-c:v", "libx264", "-metadata", "title=Gr??e", "-metadata:s", "title=Gr??e", path)
    assert b"Gr??e" in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(b"Gr??e", "Größe".encode("cp1252")))
    job = whole(path)
    assert extent(path).duration == pytest.approx(2, abs=0.3)
    with open_video(job.picture) as video:
        assert video.picture(1.0).shape == (36, 64, 3)
    assert_in_step(publish(job, tmp_path)[0], {0.6: 0, 1.6: 1})


def test_odd_sizes_become_even(tmp_path):
    ffmpeg("-f", "lavfi", "-i", "testsrc=161x91:5:d=1", "-c:v", "ffv1", tmp_path / "a.mkv")
    _, media = publish(whole(tmp_path / "a.mkv"), tmp_path)
    assert (media.width, media.height) == (160, 90)


def test_a_change_of_resolution_keeps_time_at_one_size(tmp_path):
    for name, size, start in (("a.ts", "64x36", 0), ("b.ts", "96x96", 2)):
        ffmpeg(
            *clock(4, size)[:4],
            "-vf",
            f"trim={start}:{start + 2}",
            "-c:v",
            "libx264",
            "-bf",
            0,
            "-fps_mode",
            "passthrough",
            tmp_path / name,
        )
    (tmp_path / "joined.ts").write_bytes((tmp_path / "a.ts").read_bytes() + (tmp_path / "b.ts").read_bytes())
    ffmpeg("-i", tmp_path / "joined.ts", *clock(4)[4:], "-c:v", "copy", tmp_path / "a.mkv")
    target, _ = publish(whole(tmp_path / "a.mkv"), tmp_path)
    assert_in_step(target, {0.5: 0, 1.5: 1, 2.5: 2, 3.5: 3})
    with av.open(target) as container:
        assert {(frame.width, frame.height) for frame in container.decode(video=0)} == {(64, 36)}


@pytest.mark.parametrize("rate", [None, Rate(32, 28, 720, 3, slides=True)])
def test_nothing_trimmed_is_left_in_the_file(tmp_path, rate):
    ffmpeg(*clock(12), tmp_path / "a.mp4")
    timeline = Timeline(((2, 4), (6, 7), (9, 11)))
    target, _ = publish(whole(tmp_path / "a.mp4", timeline=timeline, rate=rate), tmp_path)
    assert_in_step(target, {0.1: 2, 1.8: 3, 2.4: 6, 3.4: 9, 4.85: 10})
    assert {second for _, second in seconds_shown(target, ignore_editlist="1")} == {2, 3, 6, 9, 10}
    samples = heard(target, ignore_editlist="1")
    assert len(samples) / 16_000 < 5.15
    assert {second_heard(samples, time) for time in np.arange(0.1, 5, 0.2)} == {2, 3, 6, 9, 10}


@pytest.mark.parametrize("rate", [None, Rate(32, 28, 720, 2, slides=True)])
@pytest.mark.parametrize("kept", [((0, 10),), ((0, 3), (4, 10))])
def test_hidden_covered_and_muted_stretches_are_not_in_the_file(tmp_path, kept, rate):
    ffmpeg(*clock(10), tmp_path / "a.mp4")
    timeline, black = Timeline(kept), 0
    removed = {"hidden": ((0, 1), (2, 5), (9, 99)), "covered": ((7, 8),), "muted": ((1, 2), (8, 99))}
    target, _ = publish(whole(tmp_path / "a.mp4", timeline=timeline, rate=rate, **removed), tmp_path)
    frames, samples = seconds_shown(target, ignore_editlist="1"), heard(target)
    expected = {0: (black, 0), 1: (1, None), 2: (black, 2), 4: (black, 4), 5: (5, 5), 7: (6, 7), 8: (8, None)}
    for second, (shown, sound) in (expected | {9: (black, None)}).items():
        for time in (timeline.published(second + 0.05), timeline.published(second + 0.9)):
            assert [level for start, level in frames if start <= time][-1] == shown
            assert second_heard(samples, time) == sound
    assert {level for _, level in frames} == {black, 1, 5, 6, 8}


def test_a_picture_hidden_to_the_end_keeps_its_length_without_sound(tmp_path):
    ffmpeg(*clock(6)[:4], tmp_path / "a.mp4")
    target, _ = publish(whole(tmp_path / "a.mp4", hidden=((2, 6),)), tmp_path)
    assert seconds_shown(target)[-1] == (pytest.approx(5.9), 0)


def test_many_cuts_do_not_add_up_to_drift(tmp_path):
    ffmpeg(*clock(20), tmp_path / "a.mp4")
    timeline = Timeline((*((n * 0.15, n * 0.15 + 0.079) for n in range(120)), (18.5, 20)))
    target, _ = publish(whole(tmp_path / "a.mp4", timeline=timeline), tmp_path)
    assert_in_step(target, {timeline.published(18.87): 18, timeline.published(19.11): 19})


def test_what_an_editor_hid_is_not_published(tmp_path):
    ffmpeg(*clock(5), tmp_path / "long.mp4")
    ffmpeg("-ss", 3, "-i", tmp_path / "long.mp4", "-c", "copy", tmp_path / "a.mp4")
    assert seconds_shown(tmp_path / "a.mp4", ignore_editlist="1")[0][1] == 0
    target, _ = publish(whole(tmp_path / "a.mp4"), tmp_path)
    assert {second for _, second in seconds_shown(target, ignore_editlist="1")} == {3, 4}
    assert second_heard(heard(target, ignore_editlist="1"), 0.2) == 3


def test_a_still_picture_of_variable_rate_is_held_across_a_trim_and_to_the_end(tmp_path):
    ffmpeg(*clock(8), "-vf", "select='eq(n,0)+eq(n,30)+eq(n,31)'", "-fps_mode", "vfr", tmp_path / "a.mkv")
    target, _ = publish(whole(tmp_path / "a.mkv", timeline=Timeline(((1, 8),))), tmp_path)
    frames = seconds_shown(target)
    assert frames[0] == (0, 0)
    assert next(time for time, second in frames if second == 3) == pytest.approx(2, abs=0.11)
    assert frames[-1][0] > 5.9


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv", "a.ts"])
def test_a_late_start_and_a_gap_in_the_sound_keep_their_time(tmp_path, name):
    gaps = ("-af", "aselect='between(t,1,2)+gte(t,4)'")
    ffmpeg(*clock(6), *gaps, "-c:v", "libx264", "-c:a", "aac", tmp_path / name)
    target, _ = publish(whole(tmp_path / name), tmp_path)
    assert_in_step(target, {1.5: 1, 4.5: 4, 5.5: 5})
    assert second_heard(heard(target), 3) is None
    target, _ = publish(whole(tmp_path / name, picture=None), tmp_path)
    assert second_heard(heard(target), 4.5) == 4


def test_picture_and_corrected_sound_come_from_different_files(tmp_path):
    ffmpeg(*clock(2)[:4], *SOUND, tmp_path / "presentation.mp4")
    opposed = "[1]volume=0.02,pan=stereo|c0=c0|c1=-1*c0[voice]"
    tracks = ("-filter_complex", opposed, "-map", 0, "-map", 2, "-map", "[voice]")
    ffmpeg(*PICTURE, *clock(2)[4:], *SOUND, *tracks, tmp_path / "presenter.mp4")
    voice, sound = recording(tmp_path / "presenter.mp4"), Sound(2, mix=(0.5, -0.5), gain=30)
    target, _ = publish(whole(tmp_path / "presentation.mp4", voice=voice, sound=sound), tmp_path)
    assert packets(target, "video") == packets(tmp_path / "presentation.mp4", "video")
    assert_in_step(target, {0.5: 0, 1.5: 1})
    assert heard(target).std() == pytest.approx(0.3 * 0.02 * 10**1.5 / 2**0.5, rel=0.15)


def test_the_same_recording_gives_the_same_bytes_wherever_it_is(tmp_path):
    ffmpeg(*BOTH, tmp_path / "a.avi")
    first = publish(whole(tmp_path / "a.avi"), tmp_path)[0].read_bytes()
    assert publish(whole((tmp_path / "a.avi").rename(tmp_path / "b.avi")), tmp_path)[0].read_bytes() == first


def test_slides_lose_their_duplicate_frames_and_then_their_picture(tmp_path):
    ffmpeg(*clock(6), "-r", 30, "-b:v", "200k", "-minrate", "200k", "-c:v", "mpeg4", tmp_path / "a.mp4")
    target, _ = publish(whole(tmp_path / "a.mp4", rate=Rate(48, 150, 1080, 10, slides=True)), tmp_path)
    assert len(seconds_shown(target)) <= 12
    assert_in_step(target, {0.5: 0, 5.5: 5})
    assert publish(whole(tmp_path / "a.mp4", rate=Rate(24)), tmp_path)[1].url == "audio.m4a"


def test_even_noise_stays_within_its_rate(tmp_path):
    noise = (
        "-f",
        "lavfi",
        "-i",
        "color=s=160x90:r=5:d=40,noise=alls=100:allf=t",
        "-f",
        "lavfi",
        "-i",
        "anoisesrc=d=40:r=8000",
    )
    ffmpeg(*noise, "-c:v", "mjpeg", "-q:v", 2, "-c:a", "pcm_s16le", tmp_path / "a.mkv")
    job = whole(tmp_path / "a.mkv", rate=Rate(32, 28, 720, 5, slides=True))
    assert publish(job, tmp_path)[1].size > 0.7 * largest_size(job)


@pytest.mark.parametrize("name", ["copied.mp4", "copied.mkv", "encoded.avi", "sound.wav"])
def test_replacing_chapters_gives_the_bytes_of_embedding_them_afresh(tmp_path, name):
    ffmpeg(*BOTH, tmp_path / name)
    plain, _ = publish(whole(tmp_path / name), tmp_path)
    old, replaced, fresh = (plain.with_stem(stem) for stem in ("old", "replaced", "fresh"))
    chapters = [Chapter(0, 0.7, "One"), Chapter(0.7, 2, "Two")]
    embed_chapters(plain, [Chapter(0, 2, "A longer title")], old)
    embed_chapters(old, chapters, replaced)
    embed_chapters(plain, chapters, fresh)
    assert replaced.read_bytes() == fresh.read_bytes()
