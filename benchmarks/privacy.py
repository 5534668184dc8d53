"""What `deploy` lists as private: planted cases in a built course, and false alarms in real lectures."""

import argparse
import shutil
import tempfile
import tomllib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from itertools import cycle
from pathlib import Path

import cv2
import numpy as np
from playwright.sync_api import sync_playwright

from sitegen.build.pipeline import build
from sitegen.build.reporting import BuildObserver, Options
from sitegen.export.webvtt import captions_vtt
from sitegen.model import Cue
from sitegen.privacy.find import find_private
from sitegen.privacy.finding import Finding, Kind
from sitegen.running.runner import open_runner
from sitegen.slides.reading.rows import read_whole
from sitegen.spans import length, within
from sitegen.text.sentences import sentences_from_cues
from sitegen.text.speakers import name_speakers
from training import corpus
from training.slides import CACHE, rendered_slides
from training.videos import encode

CASES = tomllib.loads((Path(__file__).parent / "labels" / "private.toml").read_text(encoding="utf-8"))
STYLES = {
    "slide": "body { font: 32px serif; margin: 60px } tr:first-child { font-size: 52px } "
    "td { padding: 12px }",
    "dark": "body { font: 26px sans-serif; margin: 90px; background: #1c2430; color: #eee } "
    "td { padding: 12px }",
    "window": "body { font: 15px sans-serif; margin: 70px; background: #f3f4f6 } "
    "td { padding: 7px 24px; border: 1px solid #ccc; background: white }",
}
FILLER = ["A heap keeps the smallest key at the root.", "Every parent is smaller than its children."]
BETWEEN_SECONDS, RATE = 20, 2


@dataclass(frozen=True)
class Planted:
    kind: str
    where: str
    lecture: str
    start: float
    end: float
    text: str

    @property
    def least(self) -> float:
        """The seconds that a finding must share with it. That of the slide before may run on a little."""
        return 1.0 if self.where == "on screen" else 0.0


def cases(table: str) -> list[tuple[str, str]]:
    return [(kind, case) for kind, found in CASES[table].items() for case in found]


def plant_speech(course: Path) -> Iterator[Planted]:
    cues = []
    for number, (kind, text) in enumerate(cases("spoken")):
        start = 30 * number
        cues += [
            Cue(start + 6 * n, start + 6 * n + 5, line) for n, line in enumerate([*FILLER, text, *FILLER])
        ]
        yield Planted(kind, "spoken", "speech.vtt", start + 12, start + 17, text)
    (course / "speech.vtt").write_text(captions_vtt(cues), encoding="utf-8")
    for number, (kind, text) in enumerate(cases("turns")):
        blocks = (
            f"00:{6 * n:02}.000 --> 00:{6 * n + 5:02}.000\n{line}\n\n"
            for n, line in enumerate([*FILLER, text, *FILLER])
        )
        (course / f"turn{number}.vtt").write_text("WEBVTT\n\n" + "".join(blocks), encoding="utf-8")
        yield Planted(kind, "spoken", f"turn{number}.vtt", 12, 17, text)
    for captions in list(course.glob("*.vtt")):
        captions.with_suffix(".md").touch()


def plant_screens(course: Path) -> Iterator[Planted]:
    """A video in which each case interrupts an ordinary slide."""
    shots, start = [], 0
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 720})

        def drawn(style: str, text: str) -> np.ndarray:
            rows = ("<tr><td>" + escape(row).replace("|", "<td>") for row in text.splitlines())
            page.set_content(f"<style>{STYLES[style]}</style><table>{''.join(rows)}</table>")
            picture = cv2.imdecode(np.frombuffer(page.screenshot(), np.uint8), cv2.IMREAD_COLOR)
            return cv2.cvtColor(picture, cv2.COLOR_BGR2YUV_I420)

        ordinary = cycle(
            [
                drawn("slide", f"{title}\n{line}")
                for title, line in zip(("Heaps", "Order"), FILLER, strict=True)
            ]
        )
        for kind, (style, seconds, text) in cases("shown"):
            between = (next(ordinary), BETWEEN_SECONDS // 2)
            shots += [between, (drawn(style, text), seconds), between]
            start += between[1]
            yield Planted(kind, "on screen", "screens.mp4", start, start + seconds, text)
            start += seconds + between[1]
    frames = (picture for picture, seconds in shots for _ in range(seconds * RATE))
    encode(frames, course / "screens.mp4", 720, RATE, {"preset": "ultrafast", "crf": "23"})


def report_planted() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        course = Path(scratch)
        (course / "sitegen.toml").write_text('language = "en"')
        planted = [*plant_speech(course), *plant_screens(course)]
        report = build(course, Options(github_pages=True, jobs=1), BuildObserver())
    assert report.published and not report.failures, report.failures
    tried, listed, named = Counter(), Counter(), Counter()
    for case in planted:
        kinds = [
            each.finding.kind
            for each in report.published.flagged
            if each.name == case.lecture
            and length(within((each.finding.start, each.finding.end), [(case.start, case.end)])) > case.least
        ]
        for row in ((case.kind, case.where), ("all", "")):
            tried[row] += 1
            listed[row] += bool(kinds)
            named[row] += case.kind in kinds
        if not kinds:
            print(f"missed: {case.text!r}")
    for row in sorted(tried):
        print(f"{' '.join(row)}: {listed[row]} of {tried[row]} listed, {named[row]} as that kind")


def report_alarms(name: str, hours: float, found: list[tuple[str, Finding]]) -> None:
    """Every item but a speaker's turn counts as false, once in each lecture."""
    items = {(lecture, finding.id): finding for lecture, finding in found}
    alarms = {key: finding for key, finding in items.items() if finding.kind is not Kind.TURN}
    for (lecture, _), finding in alarms.items():
        print(f"  {lecture}: {finding.kind}: {finding.text[:80]!r}")
    print(
        f"{name}, {hours:.1f} hours: {len(alarms)} alarms, {len(alarms) / hours:.2f} an hour; "
        f"{len(items) - len(alarms)} turns of labelled speakers"
    )


def findings(talk: corpus.Talk, with_slides: bool) -> list[tuple[str, Finding]]:
    cues = name_speakers(talk.cues, {}, "", [(0.0, talk.duration)])
    slides = rendered_slides(talk.folder) if with_slides else ()
    with open_runner(CACHE, jobs=1) as runner:
        pictures = read_whole((slide.image for slide in slides), corpus.LANGUAGE, runner)
    found = find_private(
        sentences_from_cues(cues, corpus.LANGUAGE), slides, corpus.LANGUAGE, pictures=pictures
    )
    return [(talk.name, finding) for finding in found]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    corpus.add_data_option(parser)
    parser.add_argument("--only", choices=("planted", "alarms"))
    arguments = parser.parse_args()
    if arguments.only != "alarms":
        report_planted()
    if arguments.only != "planted":
        lectures = corpus.slide_lectures(arguments.data)
        for name, talks, with_slides in (
            ("transcripts", corpus.chaptered(arguments.data), False),
            ("slide lectures seen while writing the rules", lectures[::2], True),
            ("other slide lectures", lectures[1::2], True),
        ):
            found = [each for talk in talks for each in findings(talk, with_slides)]
            report_alarms(name, sum(talk.duration for talk in talks) / 3600, found)


if __name__ == "__main__":
    main()
