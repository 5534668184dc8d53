from itertools import combinations, pairwise

import numpy as np
import pytest

from sitegen.chapters.mmtoc.cost import candidate_points, common_saliency, price_of
from sitegen.chapters.mmtoc.program import Costs, cheapest_partition, partition_of_size
from sitegen.chapters.mmtoc.saliency import SalientWords, content_stream, find_synonyms, salient_words
from sitegen.chapters.transcript import Transcript
from sitegen.text.ranking import text_rank
from tests.chapters.lectures import TOPICS, slide, spoken


def partitions(last, reach):
    for size in range(last):
        for inner in combinations(range(1, last), size):
            if all(end - start <= reach for start, end in pairwise([0, *inner, last])):
                yield [0, *inner, last]


@pytest.mark.parametrize("seed", range(40))
def test_the_program_agrees_with_brute_force(seed):
    random = np.random.default_rng(seed)
    last = int(random.integers(1, 10))
    reach, price = int(random.integers(1, last + 1)), random.normal()
    tables = [random.normal(size=(min(at, reach), min(last - at, reach))) for at in range(1, last)]
    costs = Costs(random.normal(size=(last, reach)), tables)

    def total(points):
        triples = zip(points, points[1:], points[2:], strict=False)
        return sum(costs.segments[a, b - a - 1] for a, b in pairwise(points)) + sum(
            tables[b - 1][b - a - 1, c - b - 1] + price for a, b, c in triples
        )

    assert [0, *cheapest_partition(costs, price), last] == min(partitions(last, reach), key=total)


@pytest.mark.parametrize("alpha", [0.25, 0.5, 0.65])
@pytest.mark.parametrize("seed", range(5))
def test_the_cost_is_the_papers_equations_3_to_5(seed, alpha):
    random = np.random.default_rng(seed)
    steps = [{f"w{word}": random.random() + 0.1 for word in random.integers(0, 9, 4)} for _ in range(7)]

    def words(start, end):
        return {
            word: max(step.get(word, 0) for step in steps[start:end])
            for one in steps[start:end]
            for word in one
        }

    def total(points):
        cost = 0.0
        for a, b, c in zip(points, points[1:], points[2:], strict=False):
            for own, other in ((words(a, b), words(b, c)), (words(b, c), words(a, b))):
                common = sum(value for word, value in own.items() if word in other)
                unique = sum(value for word, value in own.items() if word not in other)
                cost += (alpha * common - (1 - alpha) * unique) / sum(own.values())
        return cost

    uses = [(at + 0.5, word, value) for at, step in enumerate(steps) for word, value in step.items()]
    tables = common_saliency(SalientWords(uses, {}), np.arange(8.0), 7)
    found = cheapest_partition(Costs(np.zeros((7, 7)), tables), price_of(alpha))
    assert total([0, *found, 7]) == pytest.approx(min(map(total, partitions(7, 7))), abs=1e-5)


@pytest.mark.parametrize("size", range(5))
def test_the_price_is_found_for_a_number_of_boundaries(size):
    worth = [0.9, 0.3, 0.7, 0.5]
    costs = Costs(np.zeros((5, 5)), [np.full((at, 5 - at), -gain) for at, gain in enumerate(worth, 1)])
    assert partition_of_size(costs, size, 0, 1) == sorted([1, 3, 4, 2][:size])


def test_a_synonym_counts_as_a_word_in_common():
    uses, points = [(0.5, "method", 1.0), (1.5, "approach", 1.0)], np.arange(3.0)
    assert common_saliency(SalientWords(uses, {}), points, 2)[0][0, 0] == 0
    assert common_saliency(SalientWords(uses, {"method": ["approach"]}), points, 2)[0][0, 0] == 2


def test_words_used_in_the_same_contexts_are_synonyms():
    gap = [None] * 6
    stream = ["fast", "method", "sort", *gap, "fast", "approach", "sort", *gap, "red", "apple", "tree"]
    synonyms = find_synonyms({"method", "unspoken"}, stream)
    assert list(synonyms) == ["method"]
    assert synonyms["method"][0] == "approach"
    assert "apple" not in synonyms["method"]


def test_text_rank_favours_the_word_with_many_neighbours():
    ranks = text_rank(["heap", "root", None, "heap", "leaf", None, "heap", "key"], window=1)
    assert ranks["heap"] > 1 > ranks["root"]
    assert sum(ranks.values()) == pytest.approx(4)
    assert text_rank([]) == {}


def test_a_word_heard_all_through_is_a_stop_word():
    things = ["heap", "graph", "queue", "string", "matrix", "table", "network", "stack"]
    sentences, _, duration = spoken([f"The algorithm uses a {thing}" for thing in things], seconds=60)
    assert set(content_stream(Transcript(sentences, duration, "en"))) - {None} == set(things) - {"table"} | {
        "tabl"
    }


def test_candidates_are_new_slides_snapped_to_sentences_or_else_every_sentence():
    sentences, _, duration = spoken(TOPICS.values())
    transcript = Transcript(sentences, duration, "en")
    slides = [
        slide(0, 43, "A"),
        slide(43, 99, "B"),
        slide(99, 150, "A", repeats=0),
        slide(150, duration, "C"),
    ]
    assert list(candidate_points(transcript, slides, 4)) == [0, 40, 152, duration]
    assert list(candidate_points(transcript, [], 4)) == [*transcript.starts, duration]


def test_slide_words_bring_in_their_spoken_synonyms_only():
    sentences, _, duration = spoken(TOPICS.values())
    words = salient_words(Transcript(sentences, duration, "en"), [slide(0, duration, "Magma")])
    assert len(words.synonyms["magma"]) == 5
    assert {word for _, word, _ in words.uses} == {"magma", *words.synonyms["magma"]}
