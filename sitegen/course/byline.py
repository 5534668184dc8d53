"""The speakers' names, from a line of text or from the lists and records of Quarto, Pandoc and Jekyll."""

import re

from sitegen.course.names import EMAIL

_ADDRESS = re.compile(rf"(?:e-?mail:\s*|mailto:)?{EMAIL}", re.I)
_NAME_PARTS = ("given", "first", "first-name", "first_name", "family", "last", "last-name", "last_name")


def byline(value: str) -> str:
    """Names alone: no e-mail address, and nothing else that a record holds."""
    structured = re.match(r"\s*\n|\{|\[[^\]]*(\]\s*$|\n)|name:", value)
    names = (_without_address(name) for name in (_names(_parsed(value)) if structured else [value]))
    return ", ".join(filter(None, names))


def _parsed(value: str) -> object:
    import yaml

    try:
        return yaml.load(
            value.expandtabs(4), yaml.BaseLoader
        )  # This loader makes only text, lists and tables.
    except yaml.YAMLError:
        raise ValueError("cannot read the names; write them on one line, with commas between") from None


def _names(author: object) -> list[str]:
    if isinstance(author, list):
        return [name for each in author for name in _names(each)]
    if not isinstance(author, dict):
        return [str(author or "")]
    if whole := author.get("name") or author.get("literal"):
        return _names(whole)
    return [" ".join(str(author[part]) for part in _NAME_PARTS if part in author)]


def _without_address(name: str) -> str:
    name = re.sub(r"\^\[[^\]]*\]", "", name)  # Pandoc's footnote, which holds the affiliation.
    name, found = _ADDRESS.subn("", re.sub(r"\[([^\]]*)\]\([^)]*\)", r"\1", name))
    if found:
        name = re.sub(r"[,;]?\s*(<\s*>|\(\s*\)|\[\s*\])|[,;]\s*(?=[,;)])|(?<=\()[,;]\s*", "", name)
        name = name.strip(" ,;:|/–—-")
    return " ".join(name.split())
