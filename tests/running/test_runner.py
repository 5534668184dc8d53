from dataclasses import dataclass, field, replace
from pathlib import Path

import pytest

from sitegen.model import costly

calls = []


@dataclass(frozen=True)
class File:
    path: Path = field(compare=False)
    digest: str


@dataclass(frozen=True)
class Given:
    files: tuple[File, ...]
    language: str


def count(given: Given) -> int:
    calls.append(given)
    return len(calls)


@costly(revision=1)
def count_for_good(given: Given) -> int:
    return count(given)


GIVEN = Given((File(Path("a"), "1"),), "en")


def test_the_arguments_are_the_key_but_for_paths_and_progress_text(runner):
    first = runner.run("counting", count, GIVEN)
    assert runner.run("other words", count, replace(GIVEN, files=(File(Path("b"), "1"),))) == first
    assert runner.run("counting", count, replace(GIVEN, files=(File(Path("a"), "2"),))) == first + 1
    assert runner.run("counting", count, replace(GIVEN, language="de")) == first + 2


def test_only_costly_results_outlast_an_upgrade(runner):
    upgraded = replace(runner, installation="another sitegen or Tesseract")
    assert runner.run("", count, GIVEN) != upgraded.run("", count, GIVEN)
    assert runner.run("", count_for_good, GIVEN) == upgraded.run("", count_for_good, GIVEN)


def test_nothing_can_reach_a_stage_past_its_key(runner):
    with pytest.raises(TypeError, match="closure"):
        runner.run("", lambda: GIVEN)
    with pytest.raises(TypeError, match="Path cannot be part of a cache key"):
        runner.run("", count, Path("a"))
