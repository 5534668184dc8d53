"""The key presses and clicks that take course lecture 01 from its first build to its reference.

A scripted lecturer who knows what is wrong works the real editor in Chromium: once typing every correction
in full, and once taking what the editor offers. The site that is built must then be right.
"""

import argparse
import json
import re
import shutil
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

from playwright.sync_api import Locator, Page, sync_playwright

from benchmarks.commands import WORK
from benchmarks.editor import Editor, started
from benchmarks.word_errors import rare_words
from training.corpus import add_data_option

TOLERANCE = 10  # Seconds, as chapters are scored.
_TOKEN = re.compile(r"[^\W_]+")


@dataclass(frozen=True)
class Reference:
    chapters: list[Any]
    said: list[str]
    terms: set[str]

    @classmethod
    def read(cls, folder: Path) -> "Reference":
        slides = json.loads((folder / "01.slides.json").read_bytes())
        return cls(
            json.loads((folder / "01.chapters.json").read_bytes()),
            _TOKEN.findall((folder / "01.script.txt").read_text(encoding="utf-8")),
            rare_words(" ".join(slide["text"] for slide in slides)),
        )

    def misheard(self, words: list[str]) -> Iterator[tuple[int, int, str]]:
        """Each run of words that stands where the script has a term, and what the script has."""
        heard = [(token.lower(), at) for at, word in enumerate(words) for token in _TOKEN.findall(word)]
        said = [token.lower() for token in self.said]
        aligned = SequenceMatcher(None, said, [token for token, _ in heard], autojunk=False)
        for kind, low, high, first, last in aligned.get_opcodes():
            if kind == "replace" and self.terms.intersection(said[low:high]):
                yield heard[first][1], heard[last - 1][1], " ".join(self.said[low:high])


def plain(text: str) -> list[str]:
    return _TOKEN.findall(text.lower())


class Lecturer:
    def __init__(self, page: Page, reference: Reference, aided: bool) -> None:
        self.page, self.reference, self.aided = page, reference, aided
        self.count: Counter[str] = Counter()

    def press(self, key: str) -> None:
        self.count["keys"] += 1
        self.page.keyboard.press(key)

    def type(self, text: str) -> None:
        self.count["keys"] += len(text)
        self.page.keyboard.type(text)

    def click(self, target: Locator, shift: bool = False) -> None:
        self.count["clicks"] += 1
        target.click(modifiers=["Shift"] if shift else [])

    def offers(self, container: str) -> list[str]:
        return self.page.locator(f"{container} .offers bdi:visible").all_inner_texts() if self.aided else []

    def state(self, expression: str) -> Any:
        self.page.wait_for_function("!sitegen.editor.server.waiting.length")
        return self.page.evaluate(f"(({{ lecture, transcript, cursor }}) => {expression})(sitegen.editor)")

    def word(self, position: int) -> Locator:
        return self.page.locator("#words .sentence > span").nth(position)

    def set_chapters(self) -> None:
        rows, wanted = self.page.locator("#outline li"), self.reference.chapters

        def starts() -> list[float]:
            return self.state("lecture.chapters.map(({ start }) => start)")

        def nearest(times: list[float], time: float) -> int:
            return min(range(len(times)), key=lambda at: abs(times[at] - time))

        for chapter in wanted:
            if all(abs(start - chapter["start"]) > TOLERANCE for start in starts()):
                openings = self.state(
                    "transcript.sentences.map(({ start, words }) => [start, words[0].position])"
                )
                self.click(
                    self.word(openings[nearest([start for start, _ in openings], chapter["start"])][1])
                )
                self.press("Alt+c")
        found = starts()
        for at in sorted(set(range(len(found))) - {nearest(found, c["start"]) for c in wanted}, reverse=True):
            self.click(rows.nth(at).locator(".time"))
            self.press("Alt+j")
        for at, chapter in enumerate(wanted):
            if self.state(f"lecture.chapters[{at}].title") != chapter["title"]:
                if not rows.nth(at).locator(":focus").count():
                    self.click(rows.nth(at).locator(".time"))
                if chapter["title"] in (offers := self.offers("#chapter-tools")):
                    self.press(str(offers.index(chapter["title"]) + 1))
                else:
                    self.type(chapter["title"])
                    self.press("Enter")

    def set_terms(self) -> None:
        self.press("Escape")
        for _ in range(len(self.misheard())):
            if places := self.misheard():
                self.correct(*places[0])

    def misheard(self) -> list[tuple[int, int, str]]:
        return list(self.reference.misheard(self.state("transcript.words.map(({ text }) => text)")))

    def correct(self, first: int, last: int, text: str) -> None:
        words = self.state("transcript.words.map(({ text }) => text)")
        self.click(self.word(first))
        low, *_, high = self.state("[cursor.words[0].position, cursor.words.at(-1).position]")
        whole = plain(" ".join([*words[low:first], text, *words[last + 1 : high + 1]]))
        readings = [plain(reading) for reading in self.offers("#card")]
        if high >= last and whole in readings:
            self.press(str(readings.index(whole) + 1))
            return
        if low < first:  # The click took the whole doubtful place; another takes the word alone.
            self.click(self.word(first))
            high = first
        if high != last:
            self.click(self.word(last), shift=True)
        self.type_over(text)
        self.press("Enter")

    def type_over(self, text: str) -> None:
        for word in re.findall(r" ?\S+", text):
            for at, letter in enumerate(word, 1):
                self.type(letter)
                if len(word) - at > 1 and self.offers("#typing-card")[:1] == [word.strip()]:
                    self.press("Tab")
                    break


def check(site: Path, slug: str, reference: Reference) -> None:
    built = json.loads((site / "lectures" / slug / "lecture.json").read_bytes())
    for chapter, wanted in zip(built["chapters"], reference.chapters, strict=True):
        assert chapter["title"] == wanted["title"], chapter
        assert abs(chapter["start"] - wanted["start"]) <= TOLERANCE, chapter
    left = list(reference.misheard([sentence["text"] for sentence in built["sentences"]]))
    assert not left, left


def work(page: Page, editor: Editor, course: Path, reference: Reference, aided: bool) -> None:
    slug = editor.get("course")["lectures"][0]["slug"]
    page.goto(f"{editor.address}lectures/{slug}/")
    page.wait_for_selector("#words .selected")
    lecturer = Lecturer(page, reference, aided)
    print("Taking the offers:" if aided else "Typing in full:")
    tasks = {"chapters": lecturer.set_chapters, f"{len(lecturer.misheard())} terms": lecturer.set_terms}
    for name, task in tasks.items():
        lecturer.count.clear()
        task()
        print(f"  {name}: {lecturer.count['keys']} keys, {lecturer.count['clicks']} clicks", flush=True)
    lecturer.state("0")
    editor.settle()
    check(course / "site", slug, reference)
    while editor.get("status")["undo"]:
        page.get_by_label("Undo").click()
        lecturer.state("0")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_data_option(parser)
    parser.add_argument("course", type=Path, help="a copy of DATA/course, built and not yet corrected")
    arguments = parser.parse_args()
    course = WORK / "courses" / "keystrokes"
    shutil.rmtree(course, ignore_errors=True)
    shutil.copytree(
        arguments.course, course, ignore=lambda folder, _: ["editor"] * folder.endswith(".sitegen")
    )
    reference = Reference.read(arguments.data / "references")
    with started(course) as editor, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_viewport_size({"width": 1440, "height": 900})
        for aided in (False, True):
            editor.settle()
            work(page, editor, course, reference, aided)


if __name__ == "__main__":
    main()
