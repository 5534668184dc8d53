import numpy as np
from pytest import approx

from sitegen.slides.decks.deck import read_deck
from sitegen.slides.saliency import FEATURES, features
from sitegen.slides.showings import Showing, to_slides
from tests.slides.decks import HEAPS, page, pdf, text
from training.saliency import learn_weights


def test_each_feature_picks_out_its_word(tmp_path, runner):
    extras = (
        text("ruled", 70, 260, 24) + "68 166 56 1.5 re f\n"
        + text("LOUD plain", 300, 260, 24)
        + "2 Tr 1.5 w " + text("plain heavy", 500, 260, 24) + "0 Tr "
    )  # fmt: skip
    (tmp_path / "deck.pdf").write_bytes(pdf([page(*HEAPS) + extras]))
    deck = read_deck(tmp_path / "deck.pdf", "en", runner)
    sheet = deck.pages[0].sheet
    words = sheet.text.split()
    column = dict(zip(FEATURES, features([sheet])[0].T, strict=True))
    assert [word for word, value in zip(words, column["underlineness"], strict=True) if value] == ["ruled"]
    assert [word for word, value in zip(words, column["capitalization"], strict=True) if value] == ["LOUD"]
    assert words[column["location"].argmax()] == words[column["size"].argmax()] == "Binary"
    assert words[column["isolation"].argmax()] == "ruled"
    light, heavy = (column["boldness"][n] for n, word in enumerate(words) if word == "plain")
    assert heavy > light
    [slide] = to_slides([Showing(0, 10, sheet, "")])
    ranked = sorted(slide.words, key=lambda word: -word.saliency)
    assert {word.text for word in ranked[:2]} == {"Binary", "heaps"}
    assert ranked[0].saliency == 1 and ranked[-1].saliency >= 0


def test_rank_svm_recovers_the_weights_behind_its_labels():
    generator = np.random.default_rng(0)
    true = np.array([1.0, 1.2, 0.6, 0.4, 0.2, 0.0, 0.6])
    tables = generator.random((150, 20, 7))
    learned = learn_weights([(table, table @ true > np.quantile(table @ true, 0.8)) for table in tables])
    assert learned / np.linalg.norm(learned) == approx(true / np.linalg.norm(true), abs=0.05)
