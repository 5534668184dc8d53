"""Kill builds at random moments. The site must stay whole, and the last build must equal a clean one."""

import argparse
import json
import random
import re
import shutil
import subprocess
import time
from pathlib import Path
from urllib.parse import unquote

import psutil

from benchmarks.commands import EXAMPLE, SITEGEN, WORK, measure


def broken_parts(site: Path) -> list[str]:
    faults = []
    for path in site.glob("**/*.html"):
        page = path.read_text()
        links = re.findall(r'(?:href|src)="([^":#?]+)["#?]', page)
        faults += [f"{path}: {link}" for link in links if not (path.parent / unquote(link)).exists()]
        faults += [] if page.rstrip().endswith("</html>") else [f"{path}: cut short"]
    for lecture in json.loads((site / "course.json").read_text())["lectures"]:
        json.loads((site / "lectures" / lecture["slug"] / "lecture.json").read_text())
    return faults


def unbuilt_copy(course: Path, target: Path) -> Path:
    shutil.rmtree(target, ignore_errors=True)
    return shutil.copytree(course, target, ignore=shutil.ignore_patterns("site", ".sitegen"))


def site_of(course: Path) -> dict[Path, bytes]:
    files = (path for path in course.glob("site/**/*") if path.is_file())
    return {path.relative_to(course): path.read_bytes() for path in files}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=50)
    wanted, chance = parser.parse_args().kills, random.Random(0)
    course = unbuilt_copy(EXAMPLE, WORK / "courses" / "kills")
    (course / "sitegen.toml").write_text('language = "en"\n[speech]\nmodel = "openai/whisper-tiny"\n')
    later = {path: path.with_name(f"_{path.name}") for path in course.glob("02*")}
    for path, hidden in later.items():
        path.rename(hidden)
    measure(*SITEGEN, "build", course)
    for path, hidden in later.items():
        hidden.rename(path)

    kills, finished, faults, longest = 0, 0, [], 6.0
    while kills < wanted:
        started = time.perf_counter()
        build = psutil.Popen([*SITEGEN, "build", course], stdout=subprocess.DEVNULL)
        try:
            faults += ["a build failed"] if build.wait(chance.uniform(0.1, 1.1) * longest) else []
        except psutil.TimeoutExpired:
            children = build.children(recursive=True)
            build.kill()
            build.wait()
            kills, longest = kills + 1, 1.1 * longest  # So that kills reach the end of a slow build too.
            alive = psutil.wait_procs(children, timeout=2)[1]
            faults += [f"left behind: {child}" for child in alive if child.status() != psutil.STATUS_ZOMBIE]
        else:
            # New work for the next build: a new address, chapters and, at times, a trim to encode.
            finished, longest = finished + 1, max(2.0, time.perf_counter() - started)
            notes = f"---\nslug: heaps-{finished}\nstart: {finished // 3}\n---"
            (course / "01 Heaps and priority queues.md").write_text(notes)
            (course / "02 Hash tables.chapters.txt").write_text(f"0:00 Take {finished}")
        faults += broken_parts(course / "site")

    clean = unbuilt_copy(course, WORK / "courses" / "clean" / course.name)
    for folder in (course, clean):
        measure(*SITEGEN, "build", folder)
    faults += [] if site_of(course) == site_of(clean) else ["unlike a clean build"]
    print(f"{kills} kills, {finished} builds that finished first, {len(faults)} faults", *faults, sep="\n")
    raise SystemExit(bool(faults))


if __name__ == "__main__":
    main()
