"""The index with the author's edits, before a build has worked them in."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from sitegen.course.corrections.file import EXPLAINS, of_kind
from sitegen.editor.course import OpenCourse
from sitegen.keywords.forms import term_key
from sitegen.model import IndexEntry
from sitegen.text.words import fold


class OpenIndex:
    def __init__(self, course: OpenCourse) -> None:
        self._course, self.settings = course, course.settings.index
        self._language = course.described.language

    def key(self, term: str) -> str:
        return term_key(term, self._language) or term

    def others(self, terms: Iterable[str], *unwanted: str) -> tuple[str, ...]:
        keys = set(map(self.key, unwanted))
        return tuple(term for term in terms if self.key(term) not in keys)

    def entry(self, term: str) -> IndexEntry | None:
        return self.entries.get(self.key(term))

    @cached_property
    def entries(self) -> dict[str, IndexEntry]:
        """By key, in order. One with no places is not in the site."""
        built = self._course.snapshot.index
        entries = {self.key(entry.term): entry for entry in built.entries}
        if not built.was_built_with(self.settings):
            entries = self._with_settings({self.key(entry.term): entry for entry in built.found}, entries)
        for term in self.others(self.settings.add, *self.settings.hide, *self._absorbed(entries)):
            entries.setdefault(self.key(term), IndexEntry(term, ()))
        for lecture in self._course.lectures:
            for chosen in of_kind(lecture.corrections, EXPLAINS):
                if entry := entries.get(key := self.key(chosen.text)):
                    slug = lecture.source.slug
                    rest = (p for p in entry.places if p[0] != slug or abs(p[1] - chosen.start) >= 1)
                    entries[key] = replace(entry, places=((slug, chosen.start), *rest))
        known = self._course.sources
        return {
            key: replace(entry, places=tuple(place for place in entry.places if place[0] in known))
            for key, entry in sorted(entries.items(), key=lambda item: (fold(item[1].term), item[1].term))
        }

    def _absorbed(self, entries: dict[str, IndexEntry]) -> list[str]:
        merged = (term for group in self.settings.merge.values() for term in group)
        return [*merged, *(alias for entry in entries.values() for alias in entry.aliases)]

    def _with_settings(
        self, entries: dict[str, IndexEntry], built: dict[str, IndexEntry]
    ) -> dict[str, IndexEntry]:
        """`built` knows the places of the terms that were added earlier."""
        settings = self.settings
        entries |= {key: built[key] for key in map(self.key, settings.add) if key in built}
        for name, group in settings.merge.items():
            keys = dict.fromkeys(map(self.key, (name, *group)))
            parts = [entries.pop(key) for key in keys if key in entries]
            parts = parts or [built[key] for key in keys if key in built]
            aliases = dict.fromkeys(text for part in parts for text in (part.term, *part.aliases))
            places = dict.fromkeys(place for part in parts for place in part.places)
            entries[self.key(name)] = IndexEntry(name, tuple(places), (), self.others(sorted(aliases), name))
        for term in settings.hide:
            entries.pop(self.key(term), None)
        names, hidden = {entry.term for entry in entries.values()}, set(map(self.key, settings.hide))
        return {
            key: replace(
                entry,
                aliases=tuple(alias for alias in entry.aliases if self.key(alias) not in hidden),
                related=tuple(name for name in entry.related if name in names),
            )
            for key, entry in entries.items()
        }

    @property
    def hidden(self) -> tuple[str, ...]:
        """Not the old names of renamed entries."""
        return self.others(self.settings.hide, *(t for group in self.settings.merge.values() for t in group))

    @property
    def own(self) -> set[str]:
        return set(map(self.key, (*self.settings.add, *self.settings.merge)))
