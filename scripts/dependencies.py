"""Keeps the bounds in pyproject.toml and the exact versions in constraints.txt in step.

With no argument, versions move only as far as pyproject.toml demands, and missing bounds are filled in.
With --upgrade, versions and upper bounds move to the newest releases. What is pinned with == stays.
"""

import os
import re
import subprocess
import sys
import tomllib
from collections import defaultdict
from collections.abc import Callable
from itertools import product
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

PROJECT = Path("pyproject.toml")
CONSTRAINTS = Path("constraints.txt")
PLATFORMS = (
    "aarch64-apple-darwin",
    "x86_64-apple-darwin",
    "x86_64-pc-windows-msvc",
    "aarch64-manylinux_2_28",
    "x86_64-manylinux_2_28",
)
PYTHONS = ("3.11", "3.13")
# These two are published as source only, and need no compiler.
WHEELS_ONLY = ("--only-binary=:all:", "--no-binary=ipadic", "--no-binary=srt")


def resolve(*options: str) -> str:
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "--system-certs", str(PROJECT)]
    command += [f"--python={sys.executable}", "--no-header", "--no-annotate", "--no-emit-package=sitegen"]
    return subprocess.check_output(
        [*command, *options],
        text=True,
        env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": "14.0"},
    )


def versions(resolved: str) -> dict[str, list[Version]]:
    """A package has several where systems or Pythons differ."""
    found = defaultdict(list)
    for name, version in re.findall(r"(?m)^([\w.-]+)==(\S+)", resolved):
        found[name].append(Version(version))
    return dict(found)


def rewrite(change: Callable[[Requirement], list[str]]) -> None:
    """Give each requirement the bounds that `change` returns, and keep the file's comments."""
    text = PROJECT.read_text("utf-8")
    project = tomllib.loads(text)["project"]
    start, end = text.index("\ndependencies = "), text.index("[project.scripts]")
    lists = text[start:end]
    for written in set(project["dependencies"]).union(*project["optional-dependencies"].values()):
        requirement = Requirement(written)
        if requirement.name != project["name"] and not bounds(requirement, "=="):
            name, marker = re.match(r"[^<>=!;]+", written)[0], "".join(written.partition(";")[1:])
            lists = lists.replace(f'"{written}"', f'"{name}{",".join(change(requirement))}{marker}"')
    PROJECT.write_text(text[:start] + lists + text[end:], "utf-8")


def bounds(requirement: Requirement, operator: str) -> list[str]:
    return sorted(str(bound) for bound in requirement.specifier if bound.operator == operator)


def without_upper_bound(requirement: Requirement) -> list[str]:
    return bounds(requirement, ">=") + bounds(requirement, "!=")


def next_breaking(version: Version) -> str:
    return str(version.major + 1) if version.major else f"0.{version.minor + 1}"


def pin(upgrade: bool) -> str:
    everywhere = ["--universal", f"--python-version={PYTHONS[0]}", "--extra=dev"]
    resolve(*everywhere, f"--output-file={CONSTRAINTS}", *(["--upgrade"] if upgrade else []))
    return CONSTRAINTS.read_text("utf-8")


def main(upgrade: bool) -> None:
    if upgrade:
        rewrite(without_upper_bound)
    # The other extras are resolved apart, so that they hold nothing back.
    found = versions(pin(upgrade) + resolve("--all-extras"))

    def with_both_bounds(requirement: Requirement) -> list[str]:
        resolved = found[canonicalize_name(requirement.name)]
        lower = bounds(requirement, ">=") or [f">={min(resolved)}"]
        upper = bounds(requirement, "<") or [f"<{next_breaking(max(resolved))}"]
        return lower + bounds(requirement, "!=") + upper

    rewrite(with_both_bounds)
    if upgrade:
        pin(upgrade)  # Without upper bounds, uv gives every system the release that one is held to.
    for platform, python in product(PLATFORMS, PYTHONS):
        print(f"Checking that nothing must be compiled on {platform}, Python {python}", flush=True)
        target = [f"--python-platform={platform}", f"--python-version={python}"]
        resolve(*target, "--extra=japanese", f"--constraints={CONSTRAINTS}", *WHEELS_ONLY)


if __name__ == "__main__":
    main(upgrade="--upgrade" in sys.argv)
