"""The caption reader on other people's files, and the captions that we make of real transcripts."""

import argparse
from collections import Counter
from itertools import pairwise
from pathlib import Path

from sitegen.errors import LectureError
from sitegen.text.captions import parse_captions
from sitegen.text.cues import LINE, LONGEST, SHORTEST, make_cues
from sitegen.text.files import read_text
from training import corpus


def report_reading(folder: Path) -> None:
    for kind in sorted(folder.iterdir()):
        outcomes: Counter[str] = Counter()
        for path in sorted([*kind.glob("*.vtt"), *kind.glob("*.srt")]):
            try:
                parse_captions(read_text(path), path.name)
                outcomes["read"] += 1
            except LectureError as error:
                outcomes["refused with a message"] += 1
                print(" ", error)
        print(f"{kind.name}: {dict(outcomes)}")


def report_writing(talks: list[corpus.Talk]) -> None:
    counts: Counter[str] = Counter()
    for talk in talks:
        cues = make_cues(talk.sentences, corpus.LANGUAGE)
        for cue in cues:
            lines = cue.text.split("\n")
            counts["captions"] += 1
            counts["too large"] += len(lines) > 2 or max(map(len, lines)) > LINE
            counts["too brief"] += round(cue.end - cue.start, 3) < SHORTEST
            counts["too long"] += round(cue.end - cue.start, 3) > LONGEST
            counts["ending at punctuation"] += not cue.text[-1].isalnum()
        counts["overlapping"] += sum(a.end > b.start for a, b in pairwise(cues))
    print(
        f"{len(talks)} transcripts, {sum(talk.duration for talk in talks) / 3600:.0f} hours: {dict(counts)}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    corpus.add_data_option(parser)
    data = parser.parse_args().data
    report_reading(data / "captions")
    report_writing(corpus.chaptered(data)[::4])


if __name__ == "__main__":
    main()
