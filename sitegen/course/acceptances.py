"""The file in which the author accepts things that look private. It says where they are, not what."""

import re
from collections.abc import Iterable
from pathlib import Path

from sitegen.disk import write_whole
from sitegen.export.formats import clock
from sitegen.privacy.finding import ID_LENGTH, Finding
from sitegen.text.files import read_text

FILE = "sitegen-accepted.txt"
_HEADER = "# These looked private, and may be published. Delete a line to be asked about it again.\n"


def accepted_ids(text: str) -> frozenset[str]:
    return frozenset(re.findall(rf"^[ \t]*([0-9a-f]{{{ID_LENGTH}}})\b", text.lower(), re.M))


def with_accepted(text: str, findings: Iterable[tuple[str, Finding]]) -> str:
    """The file's text with a line for each new finding, which comes after its lecture's slug."""
    known, lines = accepted_ids(text), dict[str, str]()
    for slug, finding in findings:
        if finding.id not in known:
            place = "notes" if finding.where == "notes" else clock(finding.start)
            lines.setdefault(finding.id, f"{finding.id}  {slug} {place}, {finding.kind}\n")
    return (text.rstrip() + "\n" if text.strip() else _HEADER) + "".join(lines.values())


def read_acceptances(course: Path) -> str:
    return read_text(course / FILE) if (course / FILE).exists() else ""


def accept(course: Path, findings: Iterable[tuple[str, Finding]]) -> None:
    write_whole(course / FILE, with_accepted(read_acceptances(course), findings).encode())
