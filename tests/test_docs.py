import ast
import re

from tests.courses import ROOT

# The placeholders of the troubleshooting page, and the parts of a message that vary.
VARYING = re.compile(
    r"""\b(?:FILE|DIR|COURSE|SITE|REMOTE|ADDRESS|PROGRAM|NAME|[NXWH])\b|\.\.\.|…|\d[\d,]*|["':,.×]"""
)


def test_troubleshooting_quotes_real_messages():
    trees = [ast.parse(path.read_text()) for path in (ROOT / "sitegen").rglob("*.py")]
    said = "\n".join(
        node.value
        for tree in trees
        for node in ast.walk(tree)
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    )
    rows = re.findall(r"^\| (`.*?) \|", (ROOT / "docs/troubleshooting.md").read_text(), re.M)
    pieces = [
        piece.strip() for row in rows for quote in row.split("`")[1::2] for piece in VARYING.split(quote)
    ]
    assert len(pieces) > 100
    assert [piece for piece in pieces if " " in piece and piece not in said] == []


def test_links_between_pages_lead_somewhere():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        prose = re.sub(r"(?s)```.*?```|`[^`]*`", "", page.read_text())
        for target in re.findall(r"\]\((?!http|#)([^)#]+)", prose):
            assert (page.parent / target).exists(), (page.name, target)
