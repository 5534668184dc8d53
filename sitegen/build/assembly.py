"""Turning finished lectures into the files of the site, each part made again only if it changed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from pathlib import Path

from sitegen.build.values import Analysis, Finished, Stored
from sitegen.config import Settings
from sitegen.course.discover import Contents
from sitegen.course.names import title_from
from sitegen.model import Chapter, Content, Document, Keyword, Lecture, Media
from sitegen.running.runner import Saved, StageRunner
from sitegen.site.design import Design
from sitegen.site.model import Card, Course, Link, card
from sitegen.site.search.index import Part, WordForms, index_lecture, search_files, word_forms


@dataclass(frozen=True)
class _Labels:
    """What a lecture's pages show beside its analysis. Even a kept page follows edits to these."""

    slug: str
    title: str
    source: str
    section: tuple[str, ...]
    date: str
    speaker: str
    checked: bool
    notes: str
    chapters: tuple[Chapter, ...]
    media: Media | None
    deck: str


@dataclass(frozen=True)
class _Pages:
    files: Stored
    card: Card
    keywords: tuple[Keyword, ...]


@dataclass(frozen=True)
class Rendered:
    files: Stored
    card: Card
    keywords: tuple[Keyword, ...]
    search: Saved[Part]


def describe_course(
    folder: Path, settings: Settings, contents: Contents, shown: Sequence[Finished]
) -> Course:
    languages = Counter(lecture.language for lecture in shown)
    return Course(
        settings.title or contents.introduction.title or title_from(folder.name),
        settings.language or max(languages, key=languages.__getitem__, default="en"),
        contents.introduction.body,
        settings,
    )


def render_lecture(
    design: Design,
    course: Course,
    neighbours: tuple[Link | None, Link | None],
    finished: Finished,
    runner: StageRunner,
) -> Rendered:
    source, analysis = finished.source, finished.analysis
    labels = _Labels(
        slug=source.slug,
        title=source.title,
        source=source.name,
        section=source.section,
        date=source.date,
        speaker=source.notes.speaker,
        checked=source.notes.checked,
        notes=source.notes.body,
        chapters=finished.chapters,
        media=finished.media,
        deck=finished.deck,
    )
    attachments = _documents(source.attachments, runner)
    pages = runner.run(
        "writing pages", _pages, design, course, analysis, labels, neighbours, attachments, runner
    )
    files = {f"lectures/{source.slug}/{name}": saved for name, saved in finished.files.items()}
    search = runner.stage("indexing for search", _search_part, analysis, labels, runner)
    return Rendered(pages.files | files, pages.card, pages.keywords, search)


def assemble(
    design: Design,
    course: Course,
    attachments: dict[str, Path],
    lectures: Sequence[Rendered],
    runner: StageRunner,
) -> Stored:
    cards = [each.card for each in lectures]
    links = [Link(each.slug, each.title) for each in cards]
    keywords = [(each.card.slug, each.card.language, each.keywords) for each in lectures]
    documents = _documents(attachments, runner)
    files = runner.run("writing the home page", _home, design, course, cards, documents, runner)
    files |= runner.run("writing the index", _index, design, course, links, keywords, runner)
    files |= runner.run("building the search", _search, [each.search for each in lectures], runner)
    for each in lectures:
        files |= each.files
    return files


def _documents(attachments: dict[str, Path], runner: StageRunner) -> dict[str, Document]:
    return {link: runner.document(path) for link, path in attachments.items()}


def _paths(attachments: dict[str, Document]) -> dict[str, Path]:
    return {link: document.path for link, document in attachments.items()}


def _lecture(analysis: Saved[Analysis], labels: _Labels) -> Lecture:
    content = analysis.load().content
    content = replace(content, automatic=content.automatic and not labels.checked)
    return Lecture(**{field.name: getattr(content, field.name) for field in fields(Content)}, **vars(labels))


def _pages(
    design: Design,
    course: Course,
    analysis: Saved[Analysis],
    labels: _Labels,
    neighbours: tuple[Link | None, Link | None],
    attachments: dict[str, Document],
    runner: StageRunner,
) -> _Pages:
    from sitegen.site.lecture import lecture_files

    lecture = _lecture(analysis, labels)
    files = lecture_files(design, course, lecture, *neighbours, _paths(attachments), runner.picture)
    return _Pages(runner.save_files(files), card(lecture), lecture.keywords)


def _home(
    design: Design,
    course: Course,
    cards: Sequence[Card],
    attachments: dict[str, Document],
    runner: StageRunner,
) -> Stored:
    from sitegen.site.course import course_files

    return runner.save_files(course_files(design, course, cards, _paths(attachments)))


def _index(
    design: Design,
    course: Course,
    links: Sequence[Link],
    keywords: Sequence[tuple[str, str, tuple[Keyword, ...]]],
    runner: StageRunner,
) -> Stored:
    from sitegen.keywords.index import build_index, missing_terms
    from sitegen.site.course import index_files

    settings = course.settings.index
    entries = build_index(keywords, settings)
    for term in missing_terms(entries, settings, sorted({language for _, language, _ in keywords})):
        runner.warn(f'sitegen.toml: no lecture mentions the index term "{term}". Check its spelling.')
    return runner.save_files(index_files(design, course, links, entries))


def _word_forms(analysis: Saved[Analysis]) -> WordForms:
    content = analysis.load().content
    return word_forms(content.sentences, content.slides, content.language)


def _search_part(analysis: Saved[Analysis], labels: _Labels, runner: StageRunner) -> Part:
    return index_lecture(_lecture(analysis, labels), runner.run("indexing for search", _word_forms, analysis))


def _search(parts: Sequence[Saved[Part]], runner: StageRunner) -> Stored:
    return runner.save_files(search_files([part.load() for part in parts]))
