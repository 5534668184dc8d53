import ast
import re

from tests.courses import ROOT

README = ROOT / "README.md"
PAGES = sorted((ROOT / "docs").resolve().rglob("*.md"))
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
    rows = re.findall(r"^\| (`.*?) \|", (ROOT / "docs/guide/troubleshooting.md").read_text(), re.M)
    pieces = [
        piece.strip() for row in rows for quote in row.split("`")[1::2] for piece in VARYING.split(quote)
    ]
    assert len(pieces) > 100
    assert [piece for piece in pieces if " " in piece and piece not in said] == []


def prose(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text())


def links(page):
    """The local links on a page, as pairs of a file and an anchor."""
    outside_code = re.sub(r"`[^`]*`", "", prose(page))
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", outside_code):
        yield (page.parent / (target or page.name)).resolve(), anchor


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), re.M)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_links_between_pages_lead_somewhere():
    for page in [README, *PAGES]:
        for target, anchor in links(page):
            assert target.exists(), (page, target)
            assert not anchor or anchor in anchors(target), (page, target, anchor)


def test_the_readme_lists_every_page():
    assert set(PAGES) - {target for target, _ in links(README)} == set()


def test_pages_named_in_code_exist():
    sources = [*(ROOT / "sitegen").rglob("*.py"), *(ROOT / "templates").rglob("*.js")]
    named = {name for path in sources for name in re.findall(r"docs/[\w/-]+\.md", path.read_text())}
    assert named
    assert [name for name in named if not (ROOT / name).exists()] == []
