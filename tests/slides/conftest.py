import pytest

from sitegen.slides.decks.deck import read_deck


@pytest.fixture
def deck_of(tmp_path, runner):
    def read(data, name="deck.pdf"):
        (tmp_path / name).write_bytes(data)
        return read_deck(tmp_path / name, "en", runner)

    return read
