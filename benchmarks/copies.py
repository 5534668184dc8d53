"""How alike a recording's sound is to its conversions, and to other stretches of the same length."""

import argparse
import subprocess
import tempfile
from itertools import combinations
from pathlib import Path
from statistics import median

from sitegen.media.likeness import Excerpts, excerpts, likeness
from sitegen.media.probe import probe
from sitegen.model import Recording

SECONDS = 60
CONVERSIONS = {
    "aac.m4a": ["-b:a", "32k", "-ac", "1"],
    "mp3.mp3": ["-b:a", "24k", "-ar", "16000"],
    "opus.ogg": ["-c:a", "libopus", "-b:a", "16k"],
    "levelled.m4a": ["-af", "highpass=100,dynaudnorm"],
    "late.m4a": ["-ss", "2"],
}


def converted(source: Path, target: Path, *options: str) -> Excerpts:
    subprocess.run(
        ["ffmpeg", "-nostdin", "-y", "-v", "error", "-i", source, "-vn", *options, target], check=True
    )
    return excerpts(Recording(target, "", probe(target)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    course = parser.parse_args().data / "course"
    stretches, copies = [], []
    with tempfile.TemporaryDirectory() as folder:
        original = Path(folder, "original.wav")
        for path in sorted(path for path in course.iterdir() if path.suffix in (".mp4", ".webm", ".mp3")):
            for start in (0, SECONDS, 2 * SECONDS):
                stretches.append(converted(path, original, "-ss", str(start), "-t", str(SECONDS)))
            for name, options in CONVERSIONS.items():
                copy = converted(original, Path(folder, name), *options)
                copies.append(median(likeness(stretches[-1], copy, same_length=False)))
    others = [median(likeness(one, other, same_length=True)) for one, other in combinations(stretches, 2)]
    for name, scores in {"copies": copies, "other stretches": others}.items():
        print(f"{len(scores)} {name}: {min(scores):.2f} to {max(scores):.2f}")


if __name__ == "__main__":
    main()
