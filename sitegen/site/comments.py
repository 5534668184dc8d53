"""Taking out of Markdown what its editors and site generators hide. Code keeps every character."""

import re

from sitegen.errors import LectureError

# How each comment opens, and how it closes.
_PAIRS = {
    r"<!--": r"--!?>",
    r"%%": r"%%",  # Obsidian
    r"\{%-?\s*comment\b[^%]*%\}": r"\{%-?\s*endcomment\s*-?%\}",  # Jekyll's Liquid, and Django
    r"\{%-?\s*#": r"%\}",
    r"\{#(?=\s|[^{}]*#\})": r"#\}",  # Jinja and Nunjucks; {#name} is a heading's anchor.
    r"\{\{?-?\s*/\*": r"\*/\s*-?\}\}?",  # MDX and Hugo
    r"\{\{[<%]\s*(?:comment|hidden|todo)\s*[>%]\}\}": r"\{\{[<%]\s*/\s*(?:comment|hidden|todo)\s*[>%]\}\}",
    r"\{\{!--": r"--\}\}",  # Handlebars
    r"<%(?:#|--)": r"%>",  # ERB and JSP
    r"\{::comment\}": r"\{:/(?:comment)?\}",  # kramdown
    r"\{>>": r"<<\}",  # CriticMarkup
    r"#\+begin_comment": r"#\+end_comment",  # Org and Logseq
    r"\\begin\{comment\}": r"\\end\{comment\}",
    r"\\iffalse\b": r"\\fi\b",
}
_LINE_START = r"^(?:[ \t>]|[-*+] |\d+[.)] )*"
_TOKEN = re.compile(
    "|".join(
        [
            rf"(?P<fence>{_LINE_START}(?P<marks>`{{3,}}(?=[^`\n]*$)|~{{3,}})(?P<info>.*))",
            rf"(?P<division>{_LINE_START}:{{3,}}(?P<attributes>[^:\n].*))",
            # A link definition that nothing uses, and the comment lines of MyST and LaTeX.
            r"(?P<line>^[ \t>]*\[(?://|comment|[^\]^\n]*(?=\]: *(?:#|<>)[ \t]))\]: *(?:#|<>|(?=[(\"']))"
            r"(?:\s*\((?:[^()\n]|\n(?!\s*\n)|\([^()\n]*\))*\).*|.*)\n?|^ {0,3}%(?!%).*\n?)",
            r"(?P<indented>(?:\A|(?<=\n\n))(?:(?: {4}|\t).*\n*)+)",
            r"(?P<code>(?<!`)(?P<ticks>`+)(?!`)(?:.|\n(?![ \t]*\n))+?(?<!`)(?P=ticks)(?!`))",
            *(rf"(?P<pair{number}>{opening})" for number, opening in enumerate(_PAIRS)),
            r"(?P<escaped>\\[`%{<\\])",
            r"(?P<span>\[(?:[^\[\]]|\[[^\[\]]*\])*\](?P<classes>\{[^{}\n]*\}))",
            r"(?P<element><(?P<tag>[a-z][a-z0-9]*)\s(?P<properties>[^<>]*)>)",
        ]
    ),
    re.M | re.I,
)
_HIDDEN_CLASS = re.compile(r"(?<![\w=\"'#-])(content-hidden|hidden|notes|comment|private)(?![\w=-])")
_CONDITION = re.compile(r"(when|unless)-(\w+)=[\"']?([\w:.-]*)")
_HIDDEN_ELEMENT = re.compile(
    r"""^(?:[^"']|"[^"]*"|'[^']*')*?(?<![\w-])hidden(?![\w-])|display:\s*none|visibility:\s*hidden"""
    r"""|class=["']?(?:[\w -]* )?(?:hidden|notes|content-hidden|d-none)(?![\w-])""",
    re.I,
)
# MyST's comment block, and the code cells that R Markdown and Quarto leave out.
_UNSHOWN_BLOCK = re.compile(
    r" *(\{?comment\b|\{.*\binclude *= *F|\{.*(\n#\|.*)*\n#\| *include: *false)", re.I
)
_EMPTY_TAGS = {"img", "br", "hr", "source", "input"}


def without_comments(text: str) -> str:
    """Raises LectureError for a comment that never ends, since nothing says how much it hides."""
    kept, position = [], 0
    while token := _TOKEN.search(text, position):
        end, hidden = _extent(token, text)
        kept.append(text[position : token.start() if hidden else end])
        position = end
    return "".join(kept) + text[position:]


def _extent(token: re.Match[str], text: str) -> tuple[int, bool]:
    """Where to carry on reading, and whether the text from the token to there is hidden."""
    kind, end = token.lastgroup or "", token.end()
    if kind.startswith("pair"):
        closing = list(_PAIRS.values())[int(kind.removeprefix("pair"))]
        return _closed(token, text, closing), True
    if kind == "fence":
        closing = rf"^[ \t>]*{token['marks']}{token['marks'][0]}*[ \t]*$"
        close = re.compile(closing, re.M).search(text, end)
        if not close:  # Then it is shown as text, not as code.
            return end, False
        return close.end(), bool(_UNSHOWN_BLOCK.match(text, token.start("info")))
    if kind == "division" and _hides(token["attributes"]):
        return _closed(token, text, r"^[ \t>]*:{3,}[ \t]*$", r"^[ \t>]*:{3,}[ \t]*[^:\s].*"), True
    if kind == "element" and _HIDDEN_ELEMENT.search(token["properties"]):
        tag = token["tag"].lower()
        return end if tag in _EMPTY_TAGS else _closed(token, text, rf"</{tag}\s*>", rf"<{tag}\b"), True
    if kind == "line" or (kind == "span" and _hides(token["classes"])):
        return end, True
    if kind in ("code", "escaped") or (kind == "indented" and not _is_in_a_list(text[: token.start()])):
        return end, False
    return token.start() + 1, False  # A comment may begin inside it.


def _closed(token: re.Match[str], text: str, closing: str, nested: str = "(?!)") -> int:
    depth = 1
    for found in re.compile(f"({closing})|{nested}", re.M | re.I).finditer(text, token.end()):
        depth += -1 if found[1] else 1
        if not depth:
            return found.end()
    opening = text[token.start() :].strip().partition("\n")[0][:40]
    raise LectureError(f'"{opening}" opens a comment that never ends. Close it, or put it between backticks.')


def _hides(attributes: str) -> bool:
    """Quarto's conditions are judged for a web page."""
    # One entry a condition: whether it is met, or None where only Quarto could tell.
    met = [
        (word == "when") == value.startswith("html") if kind == "format" else None
        for word, kind, value in _CONDITION.findall(attributes)
    ]
    if "content-visible" in attributes:
        return not all(met)
    return bool(_HIDDEN_CLASS.search(re.sub(r'"[^"]*"', "", attributes))) and False not in met


def _is_in_a_list(before: str) -> bool:
    """Whether indented text continues a list item, footnote or HTML block, and so is no code."""
    blocks = [
        block for block in before.split("\n\n") if block.strip() and not block.startswith(("    ", "\t"))
    ]
    return bool(
        blocks and re.search(r"^\s*([-*+:]\s|\d+[.)]\s|\[\^.*\]:|<\w|[!?:]{3})|\A\n* ", blocks[-1], re.M)
    )
