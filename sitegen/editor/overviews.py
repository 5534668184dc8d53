"""The course, its index and its accessibility report, as their pages in the editor read them."""

import csv
import datetime
import io
import json
from contextlib import suppress
from pathlib import Path

from sitegen.course.corrections.file import WORDS, of_kind
from sitegen.course.corrections.labels import about_removed_matter
from sitegen.course.names import readable
from sitegen.disk import write_whole
from sitegen.editor.course import OpenCourse
from sitegen.editor.index import OpenIndex
from sitegen.editor.lecture import OpenLecture
from sitegen.editor.snapshot import editor_folder
from sitegen.editor.views import Json, heading, problem, trouble, warnings_of
from sitegen.errors import SitegenError
from sitegen.site.addresses import picture_path
from sitegen.spans import length

_REPORTED = (
    "title",
    "duration",
    "language",
    "captions",
    "corrections",
    "doubts",
    "chapters",
    "slides",
    "slides_with_text",
)


def course_view(course: OpenCourse, unreadable: str) -> Json:
    openings = tuple(readable(f"{source.main}: ") for source in course.sources.values())
    warnings = [
        readable(unreadable),
        *(text for text in course.snapshot.warnings if not text.startswith(openings)),
    ]
    entries, seen = course.snapshot.index.entries, _seen(course)
    return {
        "title": course.described.title,
        "problems": [problem(text) for text in warnings if text],
        "index": {"entries": len(entries), "new": sum(_is_new(course, each.term, seen) for each in entries)},
        "lectures": [_row(course, lecture) for lecture in course.lectures],
    }


def _row(course: OpenCourse, lecture: OpenLecture) -> Json:
    counts = ("doubts", "private", "problems", "corrections", "chapters", "slides", "slides_with_text")
    row = heading(course, lecture) | dict.fromkeys(counts, 0)
    row |= {"section": lecture.source.section, "date": lecture.source.date, "poster": "", "captions": "none"}
    try:
        return row | _counts(course, lecture) if lecture.is_ready else row
    except SitegenError as error:
        return row | trouble(error)


def _counts(course: OpenCourse, lecture: OpenLecture) -> Json:
    entry, tally, checked = lecture.entry, lecture.tally, lecture.notes.checked
    unused = about_removed_matter(lecture.corrections, lecture.published("mute"))
    failed = lecture.source.name in course.snapshot.failures
    confirmed = [each for each in of_kind(lecture.corrections, WORDS) if each.was == each.text]
    captions = "checked" if checked else "automatic" if entry.automatic else "supplied"
    return {
        "checked": checked,
        "captions": captions if tally.sentences else "none",
        "poster": picture_path(entry.poster),
        "published": length(lecture.published()),
        "doubts": tally.doubts,
        "private": len(lecture.private(course.accepted)),
        "problems": tally.misfits + len(unused) + len(warnings_of(course, lecture)) + failed,
        "corrections": len(lecture.corrections) - len(confirmed),
        "chapters": len(lecture.own_chapters or entry.found),
        "own_chapters": bool(lecture.own_chapters),
        "slides": tally.slides,
        "slides_with_text": tally.slides_with_text,
    }


def report_view(course: OpenCourse) -> Json:
    rows = [_row(course, lecture) for lecture in course.lectures]
    rows = [row | {"duration": round(row.get("published", 0))} for row in rows]
    return {
        "title": course.described.title,
        "date": datetime.date.today().isoformat(),
        "lectures": [{name: row[name] for name in ("slug", *_REPORTED)} for row in rows],
    }


def report_csv(course: OpenCourse) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow("seconds" if name == "duration" else name.replace("_", " ") for name in _REPORTED)
    for row in report_view(course)["lectures"]:
        # A spreadsheet would take such a title for a formula.
        row["title"] = f"'{row['title']}" if row["title"].startswith(tuple("=+-@")) else row["title"]
        writer.writerow(row[name] for name in _REPORTED)
    return text.getvalue().encode("utf-8-sig")


def index_view(course: OpenCourse) -> Json:
    index, seen = OpenIndex(course), _seen(course)
    if seen is None and course.snapshot.index.entries:
        mark_seen(course)
    own, built = index.own, course.snapshot.index.was_built_with(index.settings)
    return {
        "entries": [
            {
                "term": entry.term,
                "aliases": entry.aliases,
                "new": _is_new(course, entry.term, seen),
                "own": key in own,
                "pending": not (entry.places or built),
                "places": [
                    {"lecture": slug, "title": course.sources[slug].title, "time": time}
                    for slug, time in entry.places
                ],
            }
            for key, entry in index.entries.items()
        ],
        "hidden": index.hidden,
    }


def _seen_file(course: OpenCourse) -> Path:
    return editor_folder(course.site.folder) / "seen"


def _seen(course: OpenCourse) -> set[str] | None:
    """None before the first look."""
    with suppress(OSError, ValueError):
        return set(json.loads(_seen_file(course).read_bytes()))
    return None


def _is_new(course: OpenCourse, term: str, seen: set[str] | None) -> bool:
    settings = course.settings.index
    return not (seen is None or term.casefold() in seen or term in settings.add or term in settings.merge)


def mark_seen(course: OpenCourse) -> None:
    index = course.snapshot.index
    terms = {entry.term.casefold() for entry in (*index.entries, *index.found)} | (_seen(course) or set())
    write_whole(_seen_file(course), json.dumps(sorted(terms)).encode())
