"""The transcripts with chapter marks that training and the benchmarks share."""

import argparse
import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from sitegen.model import Chapter, Cue, Sentence
from sitegen.text.captions import parse_captions
from sitegen.text.sentences import sentences_from_cues

LANGUAGE = "en"


@dataclass(frozen=True)
class Talk:
    """One lecture. Its files are read when first asked for."""

    folder: Path
    meta: dict[str, Any]

    @property
    def source(self) -> str:
        return self.folder.parent.name

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def title(self) -> str:
        return self.meta["title"]

    @property
    def duration(self) -> float:
        return float(self.meta["duration"])

    @cached_property
    def cues(self) -> tuple[Cue, ...]:
        path = self.folder / "transcript.vtt"
        return parse_captions(path.read_text(encoding="utf-8"), str(path))

    @cached_property
    def sentences(self) -> tuple[Sentence, ...]:
        return sentences_from_cues(self.cues, LANGUAGE)

    @cached_property
    def chapters(self) -> tuple[Chapter, ...]:
        """As marked: the first need not start at zero."""
        marks = sorted(_read_json(self.folder / "chapters.json"), key=lambda mark: mark["start"])
        ends = [mark["start"] for mark in marks[1:]] + [self.duration]
        return tuple(
            Chapter(float(mark["start"]), float(end), mark["title"])
            for mark, end in zip(marks, ends, strict=True)
        )

    @property
    def summary(self) -> str:
        path = self.folder / "summary.txt"
        return path.read_text(encoding="utf-8") if path.exists() else ""

    @property
    def tags(self) -> list[str]:
        path = self.folder / "keywords.json"
        return _read_json(path) if path.exists() else []

    @property
    def deck(self) -> Path:
        return self.folder / "slides.pdf"

    @property
    def pages(self) -> list[tuple[float, int]]:
        """When each of the deck's pages comes on screen, as the data numbers them; -1 is none."""
        return [(mark["start"], mark["slide"]) for mark in _read_json(self.folder / "slide_times.json")]


def add_data_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--data", type=Path, default=Path("../shared/data"), help="the measuring data")


def load(folder: Path) -> Talk:
    return Talk(folder, _read_json(folder / "meta.json"))


def chaptered(data: Path) -> list[Talk]:
    return _load_all(data / "chaptered", "*/*/meta.json")


def slide_lectures(data: Path) -> list[Talk]:
    return _load_all(data / "slide-lectures", "*/meta.json")


def _load_all(folder: Path, pattern: str) -> list[Talk]:
    talks = [load(path.parent) for path in sorted(folder.glob(pattern))]
    if not talks:
        raise SystemExit(f"{folder}: no lectures here. Name the data's folder with --data.")
    return talks


def _read_json(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))
