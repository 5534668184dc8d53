import pytest

from tests.recordings import ffmpeg
from tests.speech.hearing import LECTURE


@pytest.fixture(scope="session")
def opening(tmp_path_factory):
    """Two sentences with a pause between them."""
    path = tmp_path_factory.mktemp("speech") / "opening.wav"
    ffmpeg("-i", LECTURE, "-t", 5, "-ar", 16000, "-ac", 1, path)
    return path
