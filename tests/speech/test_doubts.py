from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from sitegen.speech.doubts import MOST_SHARE, doubtful_places
from sitegen.speech.recognition import Hypothesis
from sitegen.speech.spelling import joined
from sitegen.speech.terms import Term
from tests.speech.hearing import spaced

FILLER = "We will now look at one more example of this in some detail. " * 3


def heard(text, **confidences):
    return [
        replace(w, confidence=confidences.get(w.text.strip(" .,"), 1.0)) for w in spaced(f"{FILLER}{text}")
    ]


def places(words, terms=(), passages=()):
    doubts = doubtful_places(words, [Term(term, 1.0) for term in terms], "en", passages)
    return {joined(words[doubt.first : doubt.last]).strip(): doubt.readings for doubt in doubts}


def test_an_unsure_word_is_offered_a_term_that_sounds_like_it():
    assert places(heard("Open the corn shell.", corn=0.5), ["Korn", "heap"]) == {"corn": ("Korn",)}


def test_sure_words_are_doubted_only_when_they_are_nearly_a_term_or_no_word():
    found = places(heard("It runs in net logo, on Linux."), ["NetLogo", "SELinux", "Linux"])
    assert {place: readings[0] for place, readings in found.items()} == {"net logo,": "NetLogo,"}
    assert list(places(heard("Then we heapifly it."))) == ["heapifly"]


def test_a_word_heard_clearly_elsewhere_is_offered():
    assert places(heard("The partition moves. Take the petition.", petition=0.3)) == {
        "petition.": ("partition.",)
    }


def test_the_recognisers_other_hypotheses_are_offered():
    words = heard("Take the route.", route=0.4)
    other = [*words[:-1], replace(words[-1], text=" path.")]
    assert places(words, passages=[(Hypothesis(tuple(words)), Hypothesis(tuple(other)))]) == {
        "route.": ("path.",)
    }


def test_a_place_ends_with_its_sentence():
    assert list(places(heard("It is late. Stop now.", late=0.2, Stop=0.2))) == ["late.", "Stop"]


@given(st.lists(st.floats(0, 1), min_size=10, max_size=60))
def test_places_are_in_order_and_within_their_share(confidences):
    words = [
        replace(w, confidence=c) for w, c in zip(spaced("tree " * len(confidences)), confidences, strict=True)
    ]
    inside = [at for doubt in doubtful_places(words, (), "en") for at in range(doubt.first, doubt.last)]
    assert inside == sorted(set(inside))
    assert len(inside) <= MOST_SHARE * len(words) + 1e-6
    assert bool(inside) == any(1 - c >= 0.15 for c in confidences)
