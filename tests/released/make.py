"""Lets a release draft, build and deploy `course/`, and packs what it leaves behind.

    python tests/released/make.py path/to/release/bin/sitegen tests/released/aae0202.tar.xz

The archive stands for what users have on their disks, so never remake it with later code. Being one
binary file, it is also safe from git's conversion of line endings.
"""

import argparse
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
EXAMPLE = HERE.parents[1] / "examples/course"
SMALL_SOUND = ("-ac", 1, "-ar", 16000, "-b:a", "16k")


def run(*command, **options):
    subprocess.run(list(map(str, command)), check=True, **options)


def add_recordings(course):
    def ffmpeg(*arguments):
        run("ffmpeg", "-v", "error", *arguments, cwd=course)

    heaps = EXAMPLE / "01 Heaps and priority queues.mp4"
    ffmpeg("-i", heaps, "-t", 24, "-vf", "fps=2,scale=640:-2", "-crf", 32, *SMALL_SOUND, "01 Heaps.mp4")
    shutil.copy(heaps.with_suffix(".pdf"), course / "01 Heaps.pdf")
    ffmpeg("-i", EXAMPLE / "02 Hash tables.mp4", "-t", 10, "-vn", *SMALL_SOUND, "02 Second week.m4a")
    ffmpeg("-f", "lavfi", "-i", "anullsrc", "-t", 100, *SMALL_SOUND, "Extras/04 Office hour.m4a")


def correct_drafts(course):
    """Edits the first lecture's drafts and leaves their marks in, as a lecturer would."""
    captions = course / "01 Heaps.vtt"
    assert "hospital" in captions.read_text()
    captions.write_text(captions.read_text().replace("hospital", "field clinic"))
    chapters = course / "01 Heaps.chapters.txt"
    mark = chapters.read_text().splitlines()[0]
    chapters.write_text(f"{mark}\n0:00 Who goes first\n0:12 Triage\n")


def anonymous(member):
    member.uid = member.gid = member.mtime = 0
    member.uname = member.gname = ""
    return member


def make(program, archive, folder):
    course, remote = folder / "course", folder / "remote.git"
    shutil.copytree(HERE / "course", course)
    add_recordings(course)
    run("git", "init", "--quiet", "--bare", remote)
    # Uncompressed, the branch repeats the site's bytes, which costs the archive nothing.
    run("git", "-C", remote, "config", "core.compression", 0)
    run("git", "-C", remote, "config", "receive.unpackLimit", 10_000)

    run(program, "draft", course)
    correct_drafts(course)
    run(program, "deploy", course, "--yes")

    run("git", "-C", remote, "bundle", "create", "--quiet", folder / "deployed.bundle", "gh-pages")
    shutil.rmtree(course / ".sitegen")
    with tarfile.open(archive, "w:xz", dereference=True) as packed:
        for name in ("course", "deployed.bundle"):
            packed.add(folder / name, name, filter=anonymous)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("program", type=Path)
    parser.add_argument("archive", type=Path)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        make(arguments.program, arguments.archive, Path(scratch))
