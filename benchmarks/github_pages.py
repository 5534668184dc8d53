"""The real course at its share of a 30-hour course's budget: deployed, cloned, read and played."""

import argparse
import io
import json
import os
import re
import shutil
import subprocess
from collections import Counter
from pathlib import Path

import av
import pytesseract
from PIL import Image
from playwright.sync_api import Page, sync_playwright

from benchmarks.commands import SITEGEN, WORK, new_course
from sitegen.publish.budget import SITE_LIMIT
from sitegen.server import serving
from training.corpus import add_data_option

HOURS = 30
SURE = 80  # Tesseract's confidence, out of 100.


def git(*arguments: object) -> None:
    subprocess.run(["git", *map(str, arguments)], check=True, capture_output=True)


def deploy_and_clone(course: Path) -> Path:
    folder = WORK / "github-pages"
    shutil.rmtree(folder, ignore_errors=True)
    remote = (folder / "remote.git").absolute()
    git("init", "--bare", remote)
    (course / "sitegen.toml").write_text(f"[publish]\nexpected_hours = {HOURS}\nremote = '{remote}'\n")
    subprocess.run([*SITEGEN, "deploy", course, "--yes"], check=True)
    git("clone", "--branch", "gh-pages", remote, folder / "clone")
    shutil.rmtree(folder / "clone" / ".git")
    return folder / "clone"


def on_screen(path: Path, time: float) -> Image.Image:
    with av.open(path) as container:
        container.seek(round(time * av.time_base))
        frames = container.decode(video=0)
        shown = next(frames)
        for frame in frames:
            if frame.time > time:
                break
            shown = frame
        return shown.to_image()


def read(picture: Image.Image) -> tuple[Counter[str], Counter[str]]:
    """All the words that Tesseract reads, and those it is sure of."""
    found = pytesseract.image_to_data(picture, output_type="dict")
    words = [
        (word, confidence)
        for text, confidence in zip(found["text"], found["conf"], strict=True)
        for word in re.findall(r"\w\w+", text.lower())
    ]
    return Counter(word for word, _ in words), Counter(word for word, sure in words if sure >= SURE)


def barely_changed(picture: Image.Image) -> Image.Image:
    """A copy that looks the same, to show how far Tesseract agrees with itself."""
    saved = io.BytesIO()
    picture.save(saved, "JPEG", quality=95, subsampling=0)
    return Image.open(saved).copy()


def legibility(original: Path, folder: Path) -> Counter[str]:
    counts: Counter[str] = Counter()
    for slide in json.loads((folder / "lecture.json").read_text())["slides"]:
        time = (slide["start"] + slide["end"]) / 2
        picture = on_screen(original, time)
        every, sure = read(picture)
        published, _ = read(on_screen(folder / "video.mp4", time))
        control, _ = read(barely_changed(picture))
        counts.update(
            slides=1,
            every=every.total(),
            every_kept=(every & published).total(),
            every_control=(every & control).total(),
            sure=sure.total(),
            sure_kept=(sure & published).total(),
        )
    return counts


def report_legibility(name: str, counts: Counter[str]) -> None:
    print(
        f"{name}: {counts['slides']} slides; still read: {counts['every_kept'] / counts['every']:.1%} "
        f"of {counts['every']} words "
        f"(from a JPEG at quality 95: {counts['every_control'] / counts['every']:.1%}), "
        f"{counts['sure_kept'] / counts['sure']:.1%} of the {counts['sure']} it was sure of"
    )


def play(page: Page) -> None:
    media = page.locator("video, audio").first
    media.evaluate("media => { media.play(); }")
    for fraction in (0.5, 0.98):
        target = media.evaluate(
            "(media, fraction) => media.currentTime = fraction * media.duration",
            fraction,
        )
        page.wait_for_function("t => document.querySelector('video, audio').currentTime > t + 1", arg=target)


def browse(site: Path) -> list[str]:
    """Follow every link from the home page and play every lecture; return what went wrong."""
    faults: list[str] = []
    with serving(site, prefix="/repository") as home, sync_playwright() as playwright:
        options = ["--autoplay-policy=no-user-gesture-required", "--mute-audio"]
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=options).new_page()
        page.on("pageerror", lambda error: faults.append(f"{page.url}: {error}"))
        page.on(
            "console",
            lambda note: faults.append(f"{page.url}: {note.text}") if note.type == "error" else None,
        )
        addresses, played = [home], 0
        for address in addresses:
            response = page.request.head(address)
            if not (response.ok and address.startswith(home)):
                faults.append(f"broken link: {address}")
            elif response.headers["content-type"].startswith("text/html"):
                page.goto(address)
                links = page.eval_on_selector_all(
                    "[href], [src], [poster]",
                    """all => all.flatMap(e => ["href", "src", "poster"].filter(name => e.hasAttribute(name))
                        .map(name => new URL(e.getAttribute(name), document.baseURI).href))""",
                )
                own = {
                    re.split("[?#]", link)[0]
                    for link in links
                    if link.startswith(home.removesuffix("/repository/"))
                }
                addresses.extend(sorted(own - set(addresses)))
                if page.locator("video, audio").count():
                    play(page)
                    played += 1
    print(f"Chromium: {len(addresses)} addresses followed, {played} pages played, {len(faults)} faults")
    return faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_data_option(parser)
    parser.add_argument(
        "--course", type=Path, help="a copy of the course to reuse; its settings are replaced"
    )
    arguments = parser.parse_args()
    os.environ["OMP_THREAD_LIMIT"] = "1"
    course = arguments.course or new_course(
        "github-pages", {p.name: p for p in (arguments.data / "course").iterdir()}
    )
    site = deploy_and_clone(course)

    lectures = json.loads((site / "course.json").read_text())["lectures"]
    share = SITE_LIMIT * sum(lecture["duration"] for lecture in lectures) / (HOURS * 3600)
    sizes = {path: path.stat().st_size for path in site.rglob("*") if path.is_file()}
    media = sum(size for path, size in sizes.items() if path.suffix in (".mp4", ".m4a"))
    print(
        f"Site: {sum(sizes.values()) / 1e6:.2f} MB ({media / 1e6:.2f} of media); share: {share / 1e6:.2f} MB"
    )

    print(*browse(site), sep="\n")
    total: Counter[str] = Counter()
    for lecture in lectures:
        folder = site / "lectures" / lecture["slug"]
        if (folder / "video.mp4").exists():
            counts = legibility(course / lecture["source"], folder)
            report_legibility(lecture["title"], counts)
            total += counts
    report_legibility("All", total)


if __name__ == "__main__":
    main()
