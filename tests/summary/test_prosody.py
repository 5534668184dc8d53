from statistics import median

import pytest

from sitegen.model import Sound
from sitegen.summary.prosody import measure_prosody
from tests.recordings import ffmpeg, recording


def measured(tmp_path, runner, source):
    ffmpeg("-f", "lavfi", "-i", source, tmp_path / "sound.wav")
    return measure_prosody(recording(tmp_path / "sound.wav"), Sound(0), runner)


@pytest.mark.parametrize("hertz", [75, 120, 210, 340])
def test_the_pitch_of_a_voice_rich_in_harmonics(tmp_path, runner, hertz):
    prosody = measured(tmp_path, runner, f"aevalsrc='0.4*(mod(t*{hertz},1)-0.5)':d=2")
    assert median(prosody.pitch) == pytest.approx(hertz, rel=0.02)


def test_values_keep_their_times_across_blocks(tmp_path, runner):
    prosody = measured(tmp_path, runner, "aevalsrc='0.1*sin(2*PI*200*t)*between(t,35,36)':d=40.05:s=16000")
    assert len(prosody.pitch) == len(prosody.power) == 400
    assert [frame for frame, hertz in enumerate(prosody.pitch) if hertz] == list(range(350, 360))
    assert (prosody.power[355], prosody.power[100]) == (-23, -100)


def test_noise_has_no_pitch(tmp_path, runner):
    assert set(measured(tmp_path, runner, "anoisesrc=d=2:seed=1").pitch) == {0}


def test_a_sound_shorter_than_one_step(tmp_path, runner):
    assert measured(tmp_path, runner, "sine=d=0.05").pitch == ()
