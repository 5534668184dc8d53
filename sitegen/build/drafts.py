"""Chapters and captions for the author: as files to correct, or one lecture's by themselves."""

from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path

from sitegen.build.lectures import Lectures, Work
from sitegen.build.reporting import BuildObserver
from sitegen.config import Quality
from sitegen.course.chapter_file import format_chapters
from sitegen.course.discover import Contents, discover, lone_source
from sitegen.course.draft_marks import is_untouched_draft, marked
from sitegen.course.settings import SETTINGS_FILE, load_settings
from sitegen.course.source import Source
from sitegen.course.walk import classify
from sitegen.disk import write_whole
from sitegen.errors import LectureError, UsageError
from sitegen.model import Chapter
from sitegen.running.workspace import CACHE, open_workspace


@dataclass
class Drafts:
    written: list[Path] = field(default_factory=list)
    kept: list[Path] = field(default_factory=list)
    doubtful: Counter[str] = field(default_factory=Counter)
    warnings: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)


def write_drafts(course: Path, observer: BuildObserver, quality: Quality | None, jobs: int | None) -> Drafts:
    settings = load_settings(course, quality)
    contents = discover(course, settings).required(course)
    drafts = Drafts()

    def offer(source: Source, ending: str, text: str) -> None:
        path = source.main.with_name(source.stem + ending)
        if not path.exists() or is_untouched_draft(path):
            write_whole(path, marked(text).encode())
            drafts.written.append(path)
        else:
            drafts.kept.append(path)

    def write(work: Work) -> None:
        source = work.source
        draft = work.brief.analysis(work.runner).draft()
        if source.chapters:
            drafts.kept.append(source.chapters)
        elif draft.chapters:
            offer(source, ".chapters.txt", format_chapters(draft.chapters))
        if draft.captions:
            offer(source, ".vtt", draft.captions)
        else:
            drafts.kept += [path for path, _ in source.captions]
        drafts.doubtful.update(dict(draft.doubtful))

    with open_workspace(course, settings.speech, observer, jobs) as workspace:
        lectures = Lectures(contents, settings, workspace)
        lectures.plan(observer)
        lectures.each(lectures.survey)
        lectures.share_terms()
        for work in lectures.sound:
            lectures.attempt(write, work)
    return replace(drafts, warnings=lectures.warnings, failures=lectures.failures)


def _course_of(path: Path) -> Path:
    """The course a file is in, whose settings and cache it shares; otherwise its own folder."""
    marked_out = (
        f for f in path.parents if (f / SETTINGS_FILE).is_file() and not (f / "pyproject.toml").exists()
    )
    return next(marked_out, None) or next((f for f in path.parents if (f / CACHE).is_dir()), path.parent)


def lecture_chapters(
    path: Path, observer: BuildObserver, quality: Quality | None, jobs: int | None
) -> tuple[tuple[Chapter, ...], list[str]]:
    """One recording's or caption file's chapters, on its own timeline, and any warnings."""
    file = classify(path)
    if file is None or file.kind not in ("recording", "captions"):
        raise UsageError(f"{path}: not a recording or a caption file. Give an MP4, MP3, VTT or the like.")
    course = _course_of(path)
    settings = load_settings(course, quality)
    contents: Contents = lone_source(file, course)
    found: list[Chapter] = []
    with open_workspace(course, settings.speech, observer, jobs) as workspace:
        lectures = Lectures(contents, settings, workspace)
        lectures.plan(observer)
        lectures.each(lambda work: found.extend(work.brief.analysis(work.runner).original_chapters))
    if lectures.failures:
        raise LectureError(lectures.failures[0])
    return tuple(found), lectures.warnings
