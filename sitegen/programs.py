"""The outside programs that sitegen needs."""

import re
import sys
from dataclasses import dataclass
from shutil import which

from sitegen.errors import UsageError
from sitegen.processes import ProcessError, output_of


@dataclass(frozen=True)
class Program:
    command: str
    version_option: str
    oldest: tuple[int, int]
    installs: tuple[str, str, str]  # On Debian or Ubuntu, macOS and Windows.

    @property
    def cure(self) -> str:
        return f"Install it with: {self.installs[{'darwin': 1, 'win32': 2}.get(sys.platform, 0)]}"

    def require(self) -> None:
        if not which(self.command):
            raise UsageError(f"{self.command} is not installed, or not on the PATH. {self.cure}")

    def ask(self, option: str) -> str:
        """What it says to an option; raises UsageError unless it runs."""
        self.require()
        try:
            return b"".join(output_of([self.command, option])).decode(errors="replace")
        except (OSError, ProcessError) as error:
            raise UsageError(f"{self.command} does not run. {self.cure}") from error

    def version(self) -> str:
        """Raises UsageError unless it is new enough."""
        # A build from a development branch names no release, and is taken to be new.
        found = re.match(r"\w+ (?:version )?[nv]?(\d+)\.(\d+)", self.ask(self.version_option))
        if found and (int(found[1]), int(found[2])) < self.oldest:
            raise UsageError("{} is older than {}.{}. {}".format(self.command, *self.oldest, self.cure))
        return f"{int(found[1])}.{int(found[2])}" if found else "development build"


_FFMPEG_INSTALLS = ("sudo apt install ffmpeg", "brew install ffmpeg", "winget install Gyan.FFmpeg")
FFMPEG = Program("ffmpeg", "-version", (5, 1), _FFMPEG_INSTALLS)
FFPROBE = Program("ffprobe", "-version", (5, 1), _FFMPEG_INSTALLS)
TESSERACT = Program(
    "tesseract",
    "--version",
    (4, 1),
    ("sudo apt install tesseract-ocr", "brew install tesseract", "winget install UB-Mannheim.TesseractOCR"),
)
