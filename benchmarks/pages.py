"""The weight of a lecture page, long tasks in a three-hour transcript, and the pages of a large course."""

import argparse
import gzip
import json
import random
import shutil
import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.commands import ffmpeg
from sitegen.config import Settings
from sitegen.disk import write_whole
from sitegen.model import CaptionTrack, Chapter, IndexEntry, Keyword, Lecture, Media, Sentence, Slide, Summary
from sitegen.server import serving
from sitegen.site.course import course_files, index_files
from sitegen.site.design import load_design
from sitegen.site.lecture import lecture_files
from sitegen.site.model import Course, Link, card
from sitegen.text.cues import make_cues
from training import corpus

LENGTH = 3 * 3600.0
LONG_TASK_MS = 50
LECTURES, TERMS = 240, 12_000


def long_lecture(talks: list[corpus.Talk]) -> Lecture:
    """The longest talks end to end, cut at three hours, with a slide a minute."""
    sentences: list[Sentence] = []
    marks: list[tuple[float, str]] = []
    offset = 0.0
    for talk in sorted(talks, key=lambda talk: -talk.duration):
        if offset >= LENGTH:
            break
        for sentence in talk.sentences:
            words = tuple(replace(w, start=w.start + offset, end=w.end + offset) for w in sentence.words)
            sentences += [replace(sentence, words=words)] * (words[-1].end < LENGTH)
        marks += [(c.start + offset, c.title) for c in talk.chapters if c.start + offset < LENGTH]
        offset += talk.duration
    ends = [start for start, _ in marks[1:]] + [LENGTH]
    levels = tuple(random.Random(0).choices([10, 25, 33, 75, 100], [10, 15, 8, 42, 25], k=len(sentences)))
    return Lecture(
        slug="long",
        title="Long",
        source="long.mp4",
        language="en",
        automatic=True,
        keywords=(Keyword("model", (20.0, 100.0)),),
        poster="0.png",
        duration=LENGTH,
        sentences=tuple(sentences),
        captions=(CaptionTrack("en", make_cues(sentences, "en")),),
        chapters=tuple(Chapter(start, end, title) for (start, title), end in zip(marks, ends, strict=True)),
        slides=tuple(Slide(60.0 * n, 60.0 * n + 60, f"Slide {n}", "", f"{n}.png") for n in range(180)),
        summary=Summary(tuple(1 - level / 100 for level in levels), levels),
        media=Media("video.mp4", True, 160, 90),
    )


def write(files: dict[str, bytes | Path], site: Path) -> Path:
    for name, content in files.items():
        write_whole(site / name, content.read_bytes() if isinstance(content, Path) else content)
    return site


def lecture_site(folder: Path, lecture: Lecture, theme: str) -> Path:
    """`folder` holds the video."""
    course = Course("One lecture", "en", "", Settings(theme=theme))
    design = load_design(folder, course.settings)
    Image.new("RGB", (320, 180), "white").save(slide := folder / "slide.png")
    files = course_files(design, course, [card(lecture)], {})
    files |= lecture_files(design, course, lecture, None, None, {}, lambda _: slide)
    return write(files | {f"lectures/{lecture.slug}/video.mp4": folder / "video.mp4"}, folder / theme)


def trace(browser: Browser, page: Page, label: str, action: Callable[[], object]) -> None:
    """The main thread's tasks by the clock, and in CPU time, which a busy machine does not stretch."""
    browser.start_tracing(page=page, categories=["toplevel"])
    action()
    events = json.loads(browser.stop_tracing())["traceEvents"]
    main = {(e["pid"], e["tid"]) for e in events if e.get("args", {}).get("name") == "CrRendererMain"}
    tasks = [
        e for e in events if (e["pid"], e["tid"]) in main and e["name"].endswith("RunTask") and "tdur" in e
    ]
    cells = []
    for field in ("dur", "tdur"):
        lengths = [task[field] / 1000 for task in tasks]
        cells += [f"{max(lengths):.0f}", str(sum(length > LONG_TASK_MS for length in lengths))]
    print(f"| {label} | {' | '.join(cells)} |")


def gzipped(data: bytes) -> float:
    return len(gzip.compress(data, 6)) / 1000


def measure_lecture(browser: Browser, site: Path, theme: str) -> str:
    with serving(site) as address, browser.new_context(viewport={"width": 1440, "height": 900}) as context:
        page = context.new_page()
        trace(browser, page, f"{theme}: open", lambda: page.goto(f"{address}lectures/long/index.html?t=5400"))
        names = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
        loaded = [site / urlsplit(name).path.lstrip("/") for name in names]
        inline = "".join(page.locator("script:not([src]), style").all_text_contents()).encode()
        weight = sum(gzipped(path.read_bytes()) for path in loaded if path.suffix in (".js", ".css"))
        page.click("[data-action=captions]")
        page.select_option(".speed", "3")
        box = page.locator("#transcript .scroller").bounding_box()
        assert box

        # Keys and the mouse only: a locator's own search of the page would count as one of its tasks.
        def play() -> None:
            page.evaluate("document.activeElement.blur()")
            page.keyboard.press("k")
            for _ in range(4):
                page.wait_for_timeout(2000)
                page.keyboard.press("n")
            assert page.evaluate("!sitegen.media.paused && sitegen.media.currentTime > 5410")

        def scroll() -> None:
            page.mouse.move(box["x"] + 100, box["y"] + 100)
            for distance in [400] * 20 + [-8000] * 20:
                page.mouse.wheel(0, distance)
                page.wait_for_timeout(50)
            assert page.evaluate("!document.querySelector('.follow').hidden")

        def summarise() -> None:
            page.evaluate("document.querySelector('[name=summary][value=\"25\"]').click()")
            page.wait_for_timeout(2000)

        def find() -> None:
            page.keyboard.press("/")
            page.keyboard.type("the model", delay=150)
            page.wait_for_function("document.querySelector('#transcript mark')")

        for label, action in [("play", play), ("scroll", scroll), ("summary", summarise), ("find", find)]:
            trace(browser, page, f"{theme}: {label}", action)
    return (
        f"{theme}: {weight:.1f} kB of script and style, and {gzipped(inline):.1f} kB of inline data, gzipped"
    )


def large_course(folder: Path, model: Lecture) -> Path:
    chance = random.Random(0)
    words = sorted({word.text.strip().lower() for s in model.sentences for word in s.words})
    words = [word for word in words if word.isalpha()]
    links = [Link(f"lecture-{n}", f"Lecture {n}: {chance.choice(words)}") for n in range(LECTURES)]
    brief = replace(card(model), chapters=model.chapters[:12], poster="")
    entries = [
        IndexEntry(
            " ".join(chance.sample(words, 2)),
            tuple((chance.choice(links).slug, chance.uniform(0, 3600)) for _ in range(chance.randint(1, 12))),
        )
        for _ in range(TERMS)
    ]
    course = Course("An archive", "en", "", Settings())
    design = load_design(folder, course.settings)
    cards = [replace(brief, slug=link.slug, title=link.title) for link in links]
    return write(
        course_files(design, course, cards, {}) | index_files(design, course, links, entries), folder
    )


def measure_course(browser: Browser, site: Path) -> str:
    largest = max(site.glob("terms/*.html"), key=lambda path: path.stat().st_size)
    with serving(site) as address, browser.new_context() as context:
        page = context.new_page()
        trace(browser, page, f"{LECTURES} lectures: open home", lambda: page.goto(address))
        trace(browser, page, f"{TERMS} terms: open", lambda: page.goto(f"{address}terms/{largest.name}"))
        page.focus("#term-filter")

        def narrow() -> None:
            page.keyboard.type("model", delay=150)
            page.wait_for_function("document.querySelector('#elsewhere a')")

        trace(browser, page, f"{TERMS} terms: filter", narrow)
    home, index = (gzipped(path.read_bytes()) for path in (site / "index.html", largest))
    return f"home: {home:.0f} kB; the largest page of the index: {index:.0f} kB, gzipped"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    corpus.add_data_option(parser)
    parser.add_argument("--themes", nargs="+", default=["textbook", "studio"])
    arguments = parser.parse_args()
    long = long_lecture(corpus.chaptered(arguments.data))
    words = sum(len(sentence.words) for sentence in long.sentences)
    print(f"{words} words, {len(long.sentences)} sentences, {len(long.chapters)} chapters\n")
    print(f"| Action | Longest task, ms | Over {LONG_TASK_MS} ms | Longest, CPU ms | Over, in CPU time |")
    print("|---|--:|--:|--:|--:|")

    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        sources = [
            "-f",
            "lavfi",
            "-i",
            "color=gray:s=160x90:r=1",
            "-f",
            "lavfi",
            "-i",
            "anullsrc=r=8000:cl=mono",
        ]
        ffmpeg(*sources, "-t", 60, folder / "minute.mp4")
        ffmpeg(
            "-stream_loop", -1, "-i", folder / "minute.mp4", "-t", LENGTH, "-c", "copy", folder / "video.mp4"
        )
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        weights = []
        for theme in arguments.themes:
            site = lecture_site(folder, long, theme)
            weights.append(measure_lecture(browser, site, theme))
        weights.append(measure_course(browser, large_course(folder / "large", long)))
    print("", *weights, sep="\n")


if __name__ == "__main__":
    main()
