"""Installed away from the checkout, sitegen has all that it needs."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.courses import ROOT, TINY, clip, lecture_json, transcript

UV = [sys.executable, "-m", "uv", "--quiet", "--system-certs"]


def call(*command, **options):
    subprocess.run(list(map(str, command)), check=True, **options)


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a commit, without what git ignores."""
    folder = tmp_path_factory.mktemp("repository")
    listing = ["git", "-C", ROOT, "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, text=True).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    git = ["git", "-C", folder, "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for arguments in (["init", "-q"], ["add", "."], ["commit", "-qm", "All"]):
        call(*git, *arguments)
    return folder


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_an_installed_copy_builds_a_course(repository, tmp_path, origin):
    package: str | Path = f"git+{repository.as_uri()}"
    if origin == "wheel":
        call(*UV, "build", "--wheel", "--out-dir", tmp_path, repository)
        (package,) = tmp_path.glob("*.whl")
    call(*UV, "venv", "--python", sys.executable, tmp_path / "venv")
    exact = ["--constraints", ROOT / "constraints.txt"]
    call(*UV, "pip", "install", "--python", tmp_path / "venv", *exact, package)

    course = tmp_path / "course"
    clip(course / "a.mp4", 10)
    call(tmp_path / "venv/bin/sitegen", "init", course, cwd=tmp_path)
    (course / "sitegen.toml").write_text(TINY)
    (course / "a.md").write_text("---\nstart: 0:01\n---\n")
    call(tmp_path / "venv/bin/sitegen", "build", course, cwd=tmp_path)
    assert "most urgent item" in transcript(course, "a").lower()
    assert lecture_json(course, "a")["slides"][0]["title"] == "Priority queues"
    shutil.rmtree(tmp_path / "venv")
