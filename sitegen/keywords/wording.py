"""What a language's word lists say about terms. A language without a list gets empty ones."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import regex

from sitegen.keywords.forms import term_key


@dataclass(frozen=True, slots=True)
class Wording:
    """Words, but for `links` and `articles`, are held as `term_key`s. See vocabulary/en.toml."""

    links: frozenset[str]
    articles: frozenset[str]
    qualifiers: frozenset[str]
    doubtful: frozenset[str]
    endings: frozenset[str]
    general: frozenset[str]
    defined_before: regex.Pattern[str]
    defined_after: regex.Pattern[str]
    announces: regex.Pattern[str]


@cache
def wording(language: str) -> Wording:
    path = files("sitegen.keywords") / "vocabulary" / f"{language}.toml"
    lists = tomllib.loads(path.read_text(encoding="utf-8")) if path.is_file() else {}

    def keys(name: str) -> frozenset[str]:
        return frozenset(term_key(word, language) for word in lists.get(name, "").split())

    def pattern(name: str) -> regex.Pattern[str]:
        return regex.compile(lists.get(name, "(?!)").replace("\n", ""), regex.IGNORECASE)

    return Wording(
        frozenset(lists.get("links", "").split()),
        frozenset(lists.get("articles", "").split()),
        keys("qualifiers"),
        keys("doubtful"),
        keys("endings"),
        keys("general"),
        pattern("defined_before"),
        pattern("defined_after"),
        pattern("announces"),
    )
