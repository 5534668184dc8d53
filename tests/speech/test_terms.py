import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitegen.model import Slide, SlideWord
from sitegen.speech.prompts import prompt, prompt_phrases
from sitegen.speech.recognition import Hypothesis, Recognition
from sitegen.speech.rule import rescore
from sitegen.speech.soundalikes import find_sites
from sitegen.speech.spelling import joined, respell
from sitegen.speech.terms import gather_terms, slide_terms
from tests.speech.hearing import spaced


def slide(text, start=0.0, **read):
    words = tuple(SlideWord(word, 0, 0.05, *values) for word, values in read.items())
    return Slide(start, start + 30, "", text, "", words)


def terms_of(glossary=(), notes="", slides=(), others=()):
    return {term.text: term for term in gather_terms(glossary, notes, slides, others, "en")}


def test_terms_come_from_every_source_and_the_glossary_spells_them():
    notes = "We use a treap. See [this](https://example.org/zyzzyva) and $$\\mathbf{x}$$."
    terms = terms_of(["NetLogo", " "], notes, [slide("The netlogo model of kharif")], ["heapify"])
    assert set(terms) == {"NetLogo", "treap", "kharif", "heapify"}
    assert terms["NetLogo"].weight > terms["treap"].weight > terms["heapify"].weight


def test_weights_follow_rarity_saliency_and_nearness():
    terms = terms_of(
        slides=[slide("kharif treap barley", kharif=(1.0, 1.0), treap=(0.1, 1.0), barley=(0.1, 1.0))]
    )
    assert terms["kharif"].weight > terms["treap"].weight > terms["barley"].weight
    assert terms["kharif"].weight_at((0, 5)) > terms["kharif"].weight_at((60, 65))


def test_reading_noise_is_no_term():
    slides = [
        slide("Harappan"),
        slide("Harappan xqzt l1ne eeee ab www.zorblat.org smudgel", smudgel=(0.5, 0.7)),
    ]
    assert slide_terms([*slides, slide("the Harappen age")], "en") == ("Harappan",)


def test_a_prompt_ends_with_the_terms_on_screen():
    slides = [slide("the kharif season", kharif=(0.5, 1.0), season=(0.5, 1.0)), slide("treap", 600)]
    phrases = prompt_phrases(slides, "en")
    assert prompt(phrases, (0, 30), "en") == "treap, kharif season."
    assert prompt(phrases, (600, 630), "en") == "kharif season, treap."
    assert prompt((), (0, 30), "en") == ""


@pytest.mark.parametrize(
    ("term", "heard", "written"),
    [
        ("NetLogo", "in net logo, then", "in NetLogo, then"),
        ("NetLogo", "Netlogo's world", "NetLogo's world"),
        ("C++", "use C plus plus.", "use C++."),
        ("C#", "in C sharp", "in C#"),
        ("C++", "in C, plus plus", "in C, plus plus"),
        ("heapsort", "Done. Heap sort wins", "Done. Heapsort wins"),
        ("civilisation", "a civilization of", "a civilisation of"),
        ("LinkedIn", "they are linked in pairs", "they are linked in pairs"),
        ("ARID", "an arid land", "an arid land"),
        ("NetLogo", "a logo", "a logo"),
        ("prise", "a prize", "a prize"),
    ],
)
def test_only_the_very_same_words_are_respelt(term, heard, written):
    assert joined(respell(spaced(heard), gather_terms([term], "", (), (), "en"), "en")).strip() == written


def test_a_heading_in_capitals_does_not_make_the_prompt_shout():
    text = "SOIL PROPERTIES\nDNA REPLICATION\nNASA\nthe SIMPLE model"
    slides = [slide(text, **dict.fromkeys(text.split(), (1.0, 1.0)))]
    said = prompt(prompt_phrases(slides, "en"), (0, 30), "en")
    assert set(said.rstrip(".").split(", ")) == {"soil properties", "DNA replication", "NASA", "SIMPLE model"}


def test_a_bullets_capital_is_not_copied():
    terms = gather_terms((), "", [slide("Heapify the array")], (), "en")
    assert joined(respell(spaced("we heapify it"), terms, "en")) == " we heapify it"


@pytest.mark.parametrize(
    ("heard", "confidence", "places"),
    [
        ("the mature harapam period", 0.5, ["harapam"]),
        ("the mature hara pam period", 0.5, ["hara pam"]),
        ("the mature Harappan period", 0.1, []),
        ("the mature farming period", 0.1, []),
        ("what would happen then", 0.99, []),
    ],
)
def test_sound_alikes(heard, confidence, places):
    words = tuple(spaced(heard, confidence))
    sites = find_sites(
        Recognition("en", ((Hypothesis(words),),)), gather_terms(["Harappan"], "", (), (), "en")
    )
    assert [joined(words[site.first : site.last]).strip() for site in sites] == places


@given(st.floats(0.001, 0.04), st.floats(0.05, 0.9), st.floats(1, 20))
def test_the_rule_keeps_the_odds_among_other_words_and_multiplies_a_keywords(keyword, other, alpha):
    before = [keyword, other, 1 - keyword - other]
    after = rescore([math.log(chance) for chance in before], [1, 0, 0], alpha)
    assert sum(after) == pytest.approx(1)
    assert after[1] / after[2] == pytest.approx(before[1] / before[2])
    assert after[0] / after[1] == pytest.approx(alpha * keyword / other)
