"""How quickly the editor opens, saves and previews, on a 90-minute lecture in a course of 24.

The course is made and built once, and kept. Each run starts from it with no corrections.
"""

import argparse
import compileall
import json
import random
import re
import shutil
import subprocess
import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median
from typing import Any
from urllib.request import Request, urlopen

import psutil
from playwright.sync_api import sync_playwright

from benchmarks.commands import SITEGEN, WORK, ffmpeg, new_course
from benchmarks.scale import HEAPS, excerpts
from sitegen.build.reporting import RECOGNISING
from sitegen.export.webvtt import captions_vtt
from training.corpus import add_data_option, chaptered

SECONDS, LECTURES = 90 * 60, 24
COURSE = WORK / "courses" / "editor"
SETTINGS = 'language = "en"\n'
SLUG = "01"


def make_course(data: Path) -> None:
    """A real transcript over the example's slides and sound, and 20 minutes of 23 others."""
    video = WORK / "editor-lecture.mp4"
    WORK.mkdir(exist_ok=True)
    loop = ("-stream_loop", -1, "-i", HEAPS)
    ffmpeg("-itsscale", 6, *loop, *loop, "-map", "0:v", "-map", "1:a", "-t", SECONDS, "-c", "copy", video)
    talk = min((each for each in chaptered(data) if each.duration > SECONDS), key=lambda each: each.duration)
    files: dict[str, Path | str] = {"01.mp4": video}
    files["01.transcript.vtt"] = captions_vtt([cue for cue in talk.cues if cue.end < SECONDS])
    texts = excerpts(data)
    for number, text in enumerate(texts[:: len(texts) // LECTURES][: LECTURES - 1], 2):
        files |= {f"{number:02}.vtt": text, f"{number:02}.md": ""}
    new_course(COURSE.name, files)


def reset_course() -> None:
    for path in (*COURSE.glob("*.txt"), COURSE / "01.md", COURSE / ".sitegen/editor/history"):
        path.unlink(missing_ok=True)
    (COURSE / "sitegen.toml").write_text(SETTINGS)


class Editor:
    def __init__(self, address: str, pid: int) -> None:
        self.address, self._process = address, psutil.Process(pid)

    @property
    def cpu_seconds(self) -> float:
        """The server's own, without its builds'. Unlike the clock, it holds on a busy machine."""
        return sum(self._process.cpu_times()[:2])

    def text(self, path: str) -> str:
        with urlopen(self.address + path) as response:
            return response.read().decode()

    def get(self, path: str) -> Any:
        return json.loads(self.text(f"api/{path}"))

    def edit(self, op: str, **fields: object) -> tuple[float, Any]:
        """The seconds until the whole answer is here, and the answer."""
        body = json.dumps({"id": uuid.uuid4().hex, "op": op, "lecture": SLUG} | fields).encode()
        started = time.perf_counter()
        with urlopen(Request(f"{self.address}api/edit", body, {"Content-Type": "application/json"})) as reply:
            data = reply.read()
        return time.perf_counter() - started, json.loads(data)

    def statuses(self) -> Iterator[Any]:
        status = self.get("status")
        while True:
            yield status
            status = self.get(f"status?after={status['version']}")

    def settle(self) -> None:
        build = next(s["build"] for s in self.statuses() if s["build"]["state"] in ("idle", "failed"))
        assert not build["error"], build["error"]


@contextmanager
def started(course: Path = COURSE) -> Iterator[Editor]:
    command = [*SITEGEN, "edit", str(course), "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            yield Editor(re.findall(r"http\S+", process.stdout.readline())[0], process.pid)
        finally:
            process.terminate()


def report(label: str, seconds: list[float]) -> None:
    ordered = sorted(seconds)
    figures = (median(ordered), ordered[int(0.95 * len(ordered))], ordered[-1])
    print(
        f"{label}: median {{:.0f}} ms, 95% {{:.0f}}, worst {{:.0f}}, of {len(ordered)}".format(
            *(1000 * s for s in figures)
        )
    )


def opening(runs: int) -> None:
    command, lecture, server, drawing = [], [], [], []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for _ in range(runs):
            page = browser.new_page()
            before = time.perf_counter()
            with started() as editor:
                page.goto(editor.address, wait_until="commit")
                page.wait_for_function("document.querySelector('main a[href*=\"lectures/24\"]')")
                command.append(time.perf_counter() - before)
                server.append(editor.cpu_seconds)
                metrics = page.context.new_cdp_session(page)
                metrics.send("Performance.enable", {"timeDomain": "threadTicks"})
                before = time.perf_counter()
                page.goto(f"{editor.address}lectures/{SLUG}/", wait_until="commit")
                page.wait_for_function("document.querySelector('#words')?.textContent.length > 50000")
                page.evaluate("new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))")
                lecture.append(time.perf_counter() - before)
                measured = metrics.send("Performance.getMetrics")["metrics"]
                drawing += [each["value"] for each in measured if each["name"] == "TaskDuration"]
                page.close()
    report("From the command to the course on screen", command)
    report("  the server's CPU time", server)
    report("Then the lecture on screen", lecture)
    report("  the page's CPU time", drawing)


def edits(lecture: Any, terms: list[str], chance: random.Random) -> Iterator[tuple[str, dict[str, Any], str]]:
    """One of each kind, with a text that the previewed lecture must then have."""
    mark = "".join(chance.choices("bcdfglmnprstaeiou", k=9))
    sentence, chapter = chance.choice(lecture["sentences"]), chance.choice(lecture["chapters"])
    start, end, was = chance.choice(sentence["words"])
    yield "words", {"start": start, "end": end, "was": was, "text": f"w{mark}"}, f"w{mark}"
    yield "speaker", {"start": sentence["start"], "end": sentence["end"], "name": f"S{mark}"}, f"S{mark}"
    yield "chapter-title", {"start": chapter["start"], "title": f"T{mark}"}, f"T{mark}"
    yield "chapter-keyphrases", {"start": chapter["start"], "keyphrases": [f"k{mark}"]}, f"k{mark}"
    yield "slide", {"start": lecture["slides"][1]["start"], "title": f"H{mark}"}, f"H{mark}"
    yield "index-hide", {"term": terms.pop()}, ""


def editing(editor: Editor, rounds: int, corrections: int) -> None:
    chance, lecture = random.Random(0), editor.get(f"lectures/{SLUG}")
    terms = [entry["term"] for entry in editor.get("index")["entries"]]
    words = sum(len(each["words"]) for each in lecture["sentences"])
    doubts = sum(len(each["doubts"]) for each in lecture["sentences"])
    print(f"{words} words, {doubts} doubts, {len(lecture['slides'])} slides, {len(terms)} index entries")
    saved: dict[str, list[float]] = {"words": []}
    cpu_before = editor.cpu_seconds
    for sentence in chance.sample(lecture["sentences"], corrections):
        start, end, was = chance.choice(sentence["words"])
        seconds, reply = editor.edit("words", start=start, end=end, was=was, text=was.strip() + "s")
        saved["words"].append(seconds)
        time.sleep(0.05)
    mean = (editor.cpu_seconds - cpu_before) / corrections
    print(f"The server's CPU time for a word: mean {mean * 1000:.0f} ms")
    previewed, previewing = [], []
    for _ in range(rounds):
        for op, fields, expected in edits(reply["lecture"], terms, chance):
            before, cpu_before = time.perf_counter(), editor.cpu_seconds
            seconds, reply = editor.edit(op, **fields)
            saved.setdefault(op, []).append(seconds)
            if expected:
                assert expected in editor.text(f"preview/lectures/{SLUG}/"), op
            else:
                assert f">{fields['term']}<" not in editor.text("preview/terms/"), op
            previewed.append(time.perf_counter() - before)
            previewing.append(editor.cpu_seconds - cpu_before)
            time.sleep(chance.uniform(0, 2))  # So that builds start, and edits meet them.
    for op, seconds in saved.items():
        report(f"Acknowledged, {op}", seconds)
    report("In the previewed page", previewed)
    report("  the server's CPU time", previewing)
    editor.settle()
    start, end, was = reply["lecture"]["sentences"][7]["words"][0]
    before = time.perf_counter()
    editor.edit("words", start=start, end=end, was=was, text="Lastly")
    editor.settle()
    print(f"One word in the site on disk, with search: {time.perf_counter() - before:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_data_option(parser)
    parser.add_argument("--rounds", type=int, default=4, help="of one edit of each kind")
    parser.add_argument("--corrections", type=int, default=300, help="of words, made first")
    arguments = parser.parse_args()
    compileall.compile_dir(Path(__file__).parents[1] / "sitegen", quiet=1)  # As an installation does.
    if not COURSE.exists():
        make_course(arguments.data)
    reset_course()
    with started() as editor:
        editor.settle()
    opening(5)
    with started() as editor:
        work: set[str] = set()

        def listen() -> None:
            with suppress(OSError):
                for status in editor.statuses():
                    work.add(status["build"]["doing"].rpartition(": ")[2])

        threading.Thread(target=listen, daemon=True).start()
        editing(editor, arguments.rounds, arguments.corrections)
    print("Recognised or encoded again:", ", ".join(work & {RECOGNISING, "preparing the media"}) or "nothing")
    reset_course()


if __name__ == "__main__":
    main()
