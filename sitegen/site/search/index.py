"""The search index: where each word of the course stands. docs/methods/search.md describes the files."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from sitegen.model import Files, Lecture, Sentence, Slide
from sitegen.site.addresses import picture_path
from sitegen.site.search.packing import name_by_content, pack, pack_number, script
from sitegen.site.search.passages import passages_by_kind

_SHARD_LETTERS = 24_000


@dataclass(frozen=True, slots=True)
class WordForms:
    """Words that a student may type although the lecture does not use them: an entry a line."""

    related: str
    everyday: str


@dataclass(frozen=True, slots=True)
class Part:
    """A lecture's share of the index, packed so that joining shares takes no work for each position."""

    slug: str
    title: str
    language: str
    size: int  # In words.
    passage_counts: tuple[int, ...]  # Of each kind.
    passage_sizes: str
    postings: dict[str, tuple[int, int, str]]  # First position, last position, packed steps between.
    forms: WordForms
    text: bytes


def word_forms(sentences: Sequence[Sentence], slides: Sequence[Slide], language: str) -> WordForms:
    """Other forms of a lecture's words. Slow, so it is a step of its own that a title's edit skips."""
    from sitegen.site.search.vocabulary import entries, everyday_words, other_forms

    texts = [sentence.text for sentence in sentences] + [slide.text for slide in slides]
    used = {entry for text in texts for found in entries(text, language) for entry in found}
    related = {form for entry in used for form in other_forms(entry.partition(" ")[0], language)}
    return WordForms("\n".join(sorted(related - used)), everyday_words(language))


def index_lecture(lecture: Lecture, forms: WordForms | None = None) -> Part:
    from sitegen.site.search.vocabulary import entries

    kinds = passages_by_kind(lecture)
    passages = [passage for kind in kinds for passage in kind]
    positions: dict[str, list[int]] = defaultdict(list)
    edges, position = [0], 0
    for passage in passages:
        for text in passage:
            for found in entries(text.text, lecture.language):
                for entry in found:
                    positions[entry].append(position)
                position += 1
        edges.append(position)
    shown = {
        "passages": passages,
        "chapters": [(round(chapter.start, 2), chapter.title) for chapter in lecture.chapters],
        "slides": [
            (round(s.start, 2), round(s.end, 2), s.title, picture_path(s.image)) for s in lecture.slides
        ],
    }
    return Part(
        slug=lecture.slug,
        title=lecture.title,
        language=lecture.language,
        size=position,
        passage_counts=tuple(map(len, kinds)),
        passage_sizes=_steps(edges),
        postings={entry: (at[0], at[-1], _steps(at)) for entry, at in positions.items()},
        forms=forms or word_forms(lecture.sentences, lecture.slides, lecture.language),
        text=script(shown),
    )


def search_files(parts: Sequence[Part]) -> Files:
    files: Files = {}

    def add(folder: str, content: bytes) -> str:
        name = f"{folder}/{name_by_content(content)}.js"
        files[f"search/{name}"] = content
        return name

    postings = _join_postings(parts)
    lists = {lines for part in parts for lines in (part.forms.related, part.forms.everyday)}
    forms = {form for lines in lists for form in lines.splitlines()}
    entries = sorted(postings.keys() | forms)
    shards = _shards(entries, postings)
    files["search/catalogue.js"] = script(
        {
            "families": _families(entries, postings),
            "shards": [(add("words", script(shard)), len(shard), sum(map(len, shard))) for shard in shards],
            "lectures": [
                (p.slug, p.title, p.language, p.passage_counts, add("text", p.text), len(p.text))
                for p in parts
            ],
            "passages": "".join(part.passage_sizes for part in parts),
        }
    )
    return files


def _steps(positions: Sequence[int]) -> str:
    return pack(b - a for a, b in pairwise(positions))


def _join_postings(parts: Sequence[Part]) -> dict[str, str]:
    pieces: dict[str, list[str]] = defaultdict(list)
    reached: dict[str, int] = {}
    offset = 0
    for part in parts:
        for entry, (first, last, steps) in part.postings.items():
            pieces[entry].append(pack_number(offset + first - reached.get(entry, 0)) + steps)
            reached[entry] = offset + last
        offset += part.size
    return {entry: "".join(joined) for entry, joined in pieces.items()}


def _shards(entries: Sequence[str], postings: dict[str, str]) -> list[list[str]]:
    """The postings in the vocabulary's order, so that a word's forms and completions load together."""
    shards: list[list[str]] = []
    room = 0
    for packed in (postings[entry] for entry in entries if entry in postings):
        if len(packed) > room:
            shards.append([])
            room = _SHARD_LETTERS
        shards[-1].append(packed)
        room -= len(packed)
    return shards


def _families(entries: Sequence[str], postings: dict[str, str]) -> str:
    """A family a line. "?" marks a word that the course does not use, which has no postings."""
    return "\n".join(
        " ".join(entry.partition(" ")[2] + ("" if entry in postings else "?") for entry in family)
        for _, family in groupby(entries, key=lambda entry: entry.partition(" ")[0])
    )
