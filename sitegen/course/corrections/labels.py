"""What corrections do to chapters' titles, key phrases and the places of index terms."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from sitegen.chapters.wording import capitalised
from sitegen.config import IndexSettings
from sitegen.course.corrections.file import EXPLAINS, KEY_PHRASES, Correction, of_kind
from sitegen.keywords.forms import term_key
from sitegen.model import Chapter, Keyword, Sentence, Slide, Span, Timeline
from sitegen.spans import length, within
from sitegen.text.words import content_stems, stem, tokens

CHOSEN = 1000.0  # As `Keyword.explained`: clearer than any passage that was only found.
_SAME_PASSAGE_SECONDS = 1.0


def _stems(texts: Iterable[str], language: str) -> set[str]:
    return {stem(word, language) for text in texts for word in tokens(text, language)}


def retitled(
    chapters: Sequence[Chapter],
    changes: Sequence[tuple[str, str]],
    sentences: Sequence[Sentence],
    slides: Sequence[Slide],
    language: str,
) -> tuple[Chapter, ...]:
    """Chapters that were named before some words were corrected, without words that they no longer hold."""
    changes = [(old, new) for old, new in changes if old != new]
    suspect = _stems((old for old, _ in changes), language)

    matter: list[Slide | Sentence] = [*slides, *sentences]

    def mended(names: Sequence[str], start: float, end: float) -> list[str]:
        gone = suspect & _stems(names, language)
        for each in matter:
            if not gone:
                break
            if each.start < end and start < each.end:
                gone -= _stems([each.text], language)
        names = [_substituted(name, changes, gone, language) for name in names]
        return [name for name in names if not (gone and gone & _stems([name], language))]

    if not suspect:
        return tuple(chapters)
    result = []
    for chapter in chapters:
        start, end = chapter.start, chapter.end
        phrases = mended(chapter.keyphrases, start, end)
        titles = mended([chapter.title, *chapter.alternatives], start, end)
        title, *others = dict.fromkeys(titles or [capitalised(phrase) for phrase in phrases[:1]] or [""])
        part = chapter.part and next(iter(mended([chapter.part], start, chapters[-1].end)), title)
        result.append(
            replace(chapter, title=title, alternatives=tuple(others), keyphrases=tuple(phrases), part=part)
        )
    return tuple(result)


def _substituted(name: str, changes: Sequence[tuple[str, str]], gone: set[str], language: str) -> str:
    for old, new in changes if gone else ():
        old, new = old.strip(".,;:!?"), new.strip(".,;:!?")
        if old and new and gone & _stems([old], language) & _stems([name], language):
            opened = name.casefold().startswith(old.casefold()) and name[0].isupper()
            name = re.sub(rf"(?<!\w){re.escape(old)}(?!\w)", new.replace("\\", r"\\"), name, flags=re.I)
            name = capitalised(name) if opened else name
    return name


def _chapter_of(correction: Correction, chapters: Sequence[Chapter], timeline: Timeline) -> int | None:
    """A time in whole seconds falls just before the start that it stands for."""
    time = timeline.published(correction.start + 1)
    return next((at for at, chapter in enumerate(chapters) if chapter.start <= time <= chapter.end), None)


def labels_left(
    labels: Iterable[Correction], removed: set[str], heard: Sequence[Span], language: str
) -> tuple[Correction, ...]:
    """Without what was written for removed speech, or has one of the `removed` stems."""

    def is_public(text: str) -> bool:
        return not removed & content_stems(text, language)

    left = []
    for each in labels:
        if _is_unheard(each, heard):
            continue
        if each.kind == KEY_PHRASES:
            left.append(replace(each, text="\n".join(filter(is_public, each.items))))
        elif each.kind == EXPLAINS and is_public(each.text):
            left.append(each)
    return tuple(left)


def about_removed_matter(corrections: Iterable[Correction], heard: Sequence[Span]) -> list[Correction]:
    """Key phrases and passages that are not used, for that reason."""
    return [each for each in of_kind(corrections, KEY_PHRASES, EXPLAINS) if _is_unheard(each, heard)]


def _is_unheard(label: Correction, heard: Sequence[Span]) -> bool:
    end = max(label.end, label.start + 1)
    share = length(within((label.start, end), heard)) / (end - label.start)
    return share < 0.5 if label.kind == KEY_PHRASES else not share


def with_own_phrases(
    chapters: Sequence[Chapter], corrections: Iterable[Correction], timeline: Timeline
) -> tuple[Chapter, ...]:
    """Two lines in a chapter are joined."""
    own: dict[int | None, tuple[str, ...]] = {}
    for each in of_kind(corrections, KEY_PHRASES):
        at = _chapter_of(each, chapters, timeline)
        own[at] = tuple(dict.fromkeys(own.get(at, ()) + each.items))
    return tuple(replace(c, keyphrases=own[at]) if at in own else c for at, c in enumerate(chapters))


def without_hidden_phrases(
    chapters: Sequence[Chapter], index: IndexSettings, language: str
) -> tuple[Chapter, ...]:
    """A term that is both merged and hidden was renamed."""
    if not index.hide:
        return tuple(chapters)
    hidden = {term_key(term, language) for term in index.hide}
    names = {term_key(term, language): name for name, group in index.merge.items() for term in group}

    def shown(phrase: str) -> str:
        key = term_key(phrase, language)
        name = names.get(key, phrase) if key in hidden else phrase
        return "" if term_key(name, language) in hidden else name

    return tuple(
        replace(c, keyphrases=tuple(dict.fromkeys(filter(None, map(shown, c.keyphrases))))) for c in chapters
    )


def with_explanations(
    keywords: Sequence[Keyword], corrections: Iterable[Correction], timeline: Timeline, language: str
) -> tuple[Keyword, ...]:
    """The passages that the author chose come first."""
    result = list(keywords)
    for each in of_kind(corrections, EXPLAINS):
        key, time = term_key(each.text, language), round(timeline.published(each.start), 3)
        for at, keyword in enumerate(result):
            if key in (term_key(name, language) for name in (keyword.term, *keyword.aliases)):
                chosen = next((t for t in keyword.times if abs(t - time) < _SAME_PASSAGE_SECONDS), time)
                times = (chosen, *sorted(set(keyword.times) - {chosen}))
                result[at] = replace(keyword, times=times, weight=1.0, explained=CHOSEN)
                break
        else:
            result.append(Keyword(each.text, (time,), weight=1.0, explained=CHOSEN))
    return tuple(result)
