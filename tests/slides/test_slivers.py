import cv2
import numpy as np
import pytest
from pytest import approx

from sitegen.slides.slivers import without_slivers
from tests.recordings import recording
from tests.slides.decks import GRAPHS, HASHING, HEAPS, HEIGHT, SIFTING, WIDTH, film, scenery, slide

BEFORE, REMOVED, AFTER = slide(*HEAPS), slide(*HASHING), slide(*SIFTING)


@pytest.fixture
def left(tmp_path, runner):
    """Where the picture stops and resumes, when the seconds from 4 to 8 are removed."""

    def edges(shots, **options):
        video = recording(film(tmp_path / "a.mp4", shots, rate=10, **options))
        spans = without_slivers(video, ((0.0, 4.0), (8.0, video.probe.duration)), runner)
        return approx([time for span in spans for time in span][1:3], abs=0.01)

    return edges


def fade(old, new):
    return [(cv2.addWeighted(old, 1 - share, new, share, 0), 0.1) for share in np.arange(0.1, 0.95, 0.1)]


def webcam(picture, time):
    picture[-100:, -160:] = scenery(round(time * 10), 160, 100)


@pytest.mark.parametrize(("start", "end"), [(4, 8.4), (3.7, 8), (2.6, 9.7)])
def test_what_is_left_of_a_removed_slide_goes_to_the_frame(left, start, end):
    assert left([(BEFORE, start), (REMOVED, end - start), (AFTER, 4)]) == [start, end]


def test_a_webcam_does_not_hide_the_change_and_is_no_change(left):
    assert left([(BEFORE, 6), (REMOVED, 2.4), (AFTER, 4)], overlay=webcam) == [4, 8.4]


def test_a_slide_that_stays_for_a_while_or_follows_at_once_is_kept(left):
    assert left([(REMOVED, 8), (AFTER, 1.5), (slide(*GRAPHS), 3)]) == [4, 8]


@pytest.mark.parametrize("text", ["The answer is seven", "7"])
def test_an_answer_revealed_just_before_the_edge_goes(left, text):
    answer = slide(*HEAPS, text)
    assert left([(BEFORE, 3.8), (answer, 4.2), (AFTER, 4)]) == [3.8, 8]


def test_a_fade_goes_to_its_end(left):
    shots = [(BEFORE, 4), (REMOVED, 3.8), *fade(REMOVED, AFTER), (AFTER, 4)]
    assert left(shots) == [4, 8.7]


def test_the_recordings_own_ends_leave_no_sliver(left):
    assert left([(BEFORE, 4), (REMOVED, 5.5)]) == [4]


def test_a_camera_is_not_frozen_but_a_shot_that_ends_goes(left):
    noise = np.random.default_rng(0).integers(0, 6, (HEIGHT, WIDTH, 3), np.uint8)

    def walker(picture, time):
        picture += noise
        cv2.circle(picture, (60 + round(50 * time), 250), 70, (20, 30, 90), -1)

    assert left([(scenery(1), 8.5), (scenery(2), 4)], overlay=walker) == [4, 8.5]
