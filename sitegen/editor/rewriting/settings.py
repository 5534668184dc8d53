"""Writing `[index]` into sitegen.toml, with its comments and layout left alone."""

import re
from collections.abc import Sequence
from typing import Any

import tomlkit
from tomlkit.items import InlineTable

from sitegen.config import IndexSettings

_MOST_ON_A_LINE = 3


def with_index(text: str, old: IndexSettings, new: IndexSettings) -> str:
    document: Any = tomlkit.parse(text + "\n" if text else "")
    has_heading = "index" not in document or re.search(r"^\s*\[\s*index\b", text, re.M)
    if "index" not in document:
        document["index"] = tomlkit.table()
    index = document["index"]
    for name, before, after in (("add", old.add, new.add), ("hide", old.hide, new.hide)):
        if before != after:
            _set_list(index, name, after)
    if old.merge != new.merge:
        if not old.merge:  # As a table of its own, each entry has a line.
            index.pop("merge", None)
            index["merge"] = tomlkit.table() if has_heading else tomlkit.inline_table()
        for name in old.merge.keys() - new.merge.keys():
            del index["merge"][name]
        for name, group in new.merge.items():
            if old.merge.get(name) != group:
                _set_list(index["merge"], name, group)
    return tomlkit.dumps(document)


def _set_list(table: Any, name: str, items: Sequence[str]) -> None:
    if name not in table:
        table[name] = tomlkit.array()
    array = table[name]
    for at in reversed(range(len(array))):
        if array[at] not in items:
            del array[at]
    array.extend([item for item in items if item not in array])
    if len(array) > _MOST_ON_A_LINE and not isinstance(table, InlineTable) and "\n" not in array.as_string():
        array.multiline(True)
