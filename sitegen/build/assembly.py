"""Turning finished lectures into the files of the site, each part made again only if it changed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from sitegen.course.source import Source
from sitegen.digests import digest
from sitegen.model import Chapter, Keyword, Lecture, Media
from sitegen.running.runner import Saved, StageRunner
from sitegen.site.design import Design
from sitegen.site.model import Card, Course, Link, card

Stored = dict[str, str]  # A path in the site, and the file's name in the cache.


@dataclass(frozen=True)
class Finished:
    source: Source
    lecture: Saved[Lecture]
    chapters: tuple[Chapter, ...]
    media: Media | None
    deck: str
    files: Stored  # Its media and deck.

    @property
    def labels(self) -> dict[str, Any]:
        """What the analysis does not depend on, so that even a lecture kept after a failure follows edits."""
        source = self.source
        return {
            "slug": source.slug,
            "title": source.title,
            "source": source.name,
            "section": source.section,
            "date": source.date,
            "speaker": source.notes.speaker,
            "notes": source.notes.body,
            "chapters": self.chapters,
            "media": self.media,
            "deck": self.deck,
        }

    def load(self) -> Lecture:
        return replace(self.lecture.load(), **self.labels)


@dataclass(frozen=True)
class _Pages:
    files: Stored
    card: Card
    keywords: tuple[Keyword, ...]


class Assembly:
    def __init__(
        self, design: Design, course: Course, attachments: dict[str, Path], runner: StageRunner
    ) -> None:
        self.design, self.course, self.attachments, self.runner = design, course, attachments, runner
        self.look = digest(design.digest, course)

    def _contents(self, attachments: dict[str, Path]) -> dict[str, str]:
        return {link: self.runner.cache.digest_file(path) for link, path in attachments.items()}

    def _pages(self, finished: Finished, previous: Link | None, following: Link | None) -> _Pages:
        attachments = finished.source.attachments

        def render(runner: StageRunner) -> _Pages:
            from sitegen.site.lecture import lecture_files

            lecture = finished.load()
            files = lecture_files(
                self.design, self.course, lecture, previous, following, attachments, runner.picture
            )
            return _Pages(runner.save_files(files), card(lecture), lecture.keywords)

        key = (
            self.look,
            finished.lecture.digest,
            finished.labels,
            previous,
            following,
            self._contents(attachments),
        )
        return self.runner.stage("writing pages", key, _Pages, render).load()

    def _home(self, cards: Sequence[Card]) -> Stored:
        def render(runner: StageRunner) -> Stored:
            from sitegen.site.course import course_files

            return runner.save_files(course_files(self.design, self.course, cards, self.attachments))

        key = (self.look, cards, self._contents(self.attachments))
        return self.runner.stage("writing the home page", key, Stored, render).load()

    def _index(self, links: Sequence[Link], pages: Sequence[_Pages]) -> Stored:
        keywords = [(page.card.slug, page.card.language, page.keywords) for page in pages]

        def render(runner: StageRunner) -> Stored:
            from sitegen.keywords.index import build_index, missing_terms
            from sitegen.site.course import index_files

            settings = self.course.settings.index
            entries = build_index(keywords, settings)
            for term in missing_terms(entries, settings, sorted({language for _, language, _ in keywords})):
                runner.warn(f'sitegen.toml: no lecture mentions the index term "{term}". Check its spelling.')
            return runner.save_files(index_files(self.design, self.course, links, entries))

        return self.runner.stage("writing the index", (self.look, links, keywords), Stored, render).load()

    def _search(self, lectures: Sequence[Finished]) -> Stored:
        keys = [digest(finished.lecture.digest, finished.labels) for finished in lectures]

        def merge(runner: StageRunner) -> Stored:
            from sitegen.site.search.index import Part, WordForms, index_lecture, search_files, word_forms

            def part(finished: Finished, key: str) -> Part:
                def index(inner: StageRunner) -> Part:
                    lecture = finished.load()
                    text = (lecture.sentences, lecture.slides, lecture.language)
                    forms = inner.stage(
                        "word forms", finished.lecture.digest, WordForms, lambda _: word_forms(*text)
                    )
                    return index_lecture(lecture, forms.load())

                return runner.stage("indexing for search", key, Part, index).load()

            return runner.save_files(search_files(list(map(part, lectures, keys))))

        return self.runner.stage("building the search", keys, Stored, merge).load()

    def files(self, lectures: Sequence[Finished]) -> tuple[Stored, list[Card]]:
        links = [Link(finished.source.slug, finished.source.title) for finished in lectures]
        pages = list(map(self._pages, lectures, [None, *links], [*links[1:], None]))
        cards = [page.card for page in pages]
        files = self._home(cards) | self._index(links, pages) | self._search(lectures)
        for finished, page in zip(lectures, pages, strict=True):
            files |= page.files
            files |= {
                f"lectures/{finished.source.slug}/{name}": saved for name, saved in finished.files.items()
            }
        return files, cards
