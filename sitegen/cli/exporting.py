"""`sitegen chapters` and `sitegen draft`."""

import sys
from collections import defaultdict
from pathlib import Path

from sitegen.build.drafts import DoubtfulWord, lecture_chapters, write_drafts
from sitegen.cli.building import report_problems
from sitegen.cli.console import err, observing, say
from sitegen.config import Quality
from sitegen.course.walk import RECORDINGS
from sitegen.disk import replacing, write_whole
from sitegen.errors import LectureError, UsageError
from sitegen.export.formats import FORMATS, clock
from sitegen.media.embed import check_container, embed_chapters

_DOUBTFUL_SHOWN = 40


def export_chapters(
    recording: Path, kind: str, output: Path | None, quality: Quality | None, jobs: int | None
) -> None:
    if kind == "embed":
        if output is None or recording.suffix.lower() not in RECORDINGS:
            raise UsageError(
                "--format embed makes a copy of a recording. Give one, and name the copy with -o."
            )
        check_container(output)
    if output and output.exists() and (output.samefile(recording) or output.suffix.lower() in RECORDINGS):
        raise UsageError(f"{output}: this file would be lost. Give -o another name.")
    with observing(err) as observer:
        chapters, warnings = lecture_chapters(recording, observer, quality, jobs)
    report_problems(warnings)
    if kind == "embed" and output:
        with replacing(output) as copy:
            embed_chapters(recording, chapters, copy)
        return
    try:
        text = FORMATS[kind](chapters).encode()
    except LectureError as error:
        raise LectureError(f"{recording}: {error}") from None
    if output:
        write_whole(output, text)
    else:
        sys.stdout.buffer.write(text)


def _list_doubtful(words: list[DoubtfulWord]) -> None:
    places: dict[str, list[DoubtfulWord]] = defaultdict(list)
    for word in words:
        places[word.text.casefold()].append(word)
    if places:
        say("Doubtful words, most frequent first. Correct them in glossary.txt, or under [replace]:", "bold")
    for alike in sorted(places.values(), key=len, reverse=True)[:_DOUBTFUL_SHOWN]:
        say(f"{len(alike):5}  {alike[0].text}", "bold")
        for word in alike:
            say(f"       {word.lecture} {clock(word.time)}  {word.sentence}")
    if len(places) > _DOUBTFUL_SHOWN:
        say(f"`sitegen edit` plays these and {len(places) - _DOUBTFUL_SHOWN} more.")


def draft_and_report(course: Path, quality: Quality | None, jobs: int | None) -> int:
    with observing() as observer:
        drafts, warnings, failures = write_drafts(course, observer, quality, jobs)
    report_problems(warnings, failures)
    for draft in drafts:
        for path in draft.written:
            say(f"Wrote {path}")
        for path in draft.kept:
            say(f"Kept your {path}")
    _list_doubtful([word for draft in drafts for word in draft.doubtful])
    return int(bool(failures))
