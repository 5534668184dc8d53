import pytest

from training.chapters.scores import balanced_f1, boundary_f1, pk, rouge_1


def test_marks_match_one_to_one_and_the_opening_is_ignored():
    assert boundary_f1([0, 95, 105, 300], [5, 100, 200]) == pytest.approx(2 * 1 / (3 + 2))
    assert boundary_f1([108, 120], [100, 112]) == 1
    assert boundary_f1([111], [100]) == 0


def test_pk_and_balanced_f1():
    assert pk([100], [100], 200) == 0
    assert pk([], [100], 200) == pytest.approx(50 / 150)
    assert balanced_f1([70, 130], [80], 240) == pytest.approx((2 / 3 + 4 / 5) / 2)


def test_rouge():
    assert rouge_1("Binary heaps", "The binary heap") == pytest.approx(0.8)
    assert rouge_1("Binary heaps", "The binary heap", stemmed=False) == pytest.approx(0.4)
