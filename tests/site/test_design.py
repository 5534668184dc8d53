"""Themes, overrides, colour, logo and interface text."""

import re
import tomllib

import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitegen.bundle import BUNDLE
from sitegen.config import Settings
from sitegen.errors import UsageError
from sitegen.site.colour import accent, luminance
from sitegen.site.design import load_design
from tests.site.courses import lecture, picture, site_files, write


def put(path, text, encoding="utf-8"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding)


def home(folder, **settings):
    return lxml.html.fromstring(site_files(folder, [lecture(date="2026-03-04")], **settings)["index.html"])


def test_the_two_themes_differ_in_layout_and_look(page, sites):
    seen = {}
    for theme, site in sites.items():
        page.goto(f"{site.as_uri()}/lectures/heaps/index.html")
        video, title = (page.locator(part).bounding_box() for part in ("video", "h1"))
        font = page.locator("h1").evaluate("element => getComputedStyle(element).fontFamily")
        seen[theme] = (title["y"] < video["y"], page.locator("#chapters").is_visible(), font.split(", ")[-1])
    assert seen == {"textbook": (True, True, "serif"), "studio": (False, False, "sans-serif")}


def test_colour_logo_and_own_styles_show(page, tmp_path):
    put(tmp_path / "_templates/static/custom.css", "h1 { color: rgb(1, 2, 3) }")
    picture(tmp_path / "Our Logo.PNG")
    files = site_files(tmp_path, [lecture()], colour="#064", logo="Our Logo.PNG")
    page.goto(f"{write(files, tmp_path / 'site').as_uri()}/index.html")
    style = "(element, name) => getComputedStyle(element)[name]"
    assert page.locator("#continue").evaluate(style, "backgroundColor") == "rgb(0, 102, 68)"
    assert page.locator("h1").evaluate(style, "color") == "rgb(1, 2, 3)"
    assert page.locator(".brand img").evaluate("image => image.naturalWidth") == 320


@given(st.binary(min_size=3, max_size=3))
def test_any_colour_can_be_read_on_both_themes_panels(colour):
    def contrast(*colours):
        low, high = sorted(luminance([part / 255 for part in bytes.fromhex(c[1:])]) + 0.05 for c in colours)
        return high / low

    made = accent(f"#{colour.hex()}")
    for sheet in BUNDLE.glob("themes/*/static/theme.css"):
        light, dark = re.findall(r"--sunken: (#\w{6})", sheet.read_text())
        assert contrast(made.on_light, light) >= 4.5 and contrast(made.on_dark, dark) >= 4.5


def test_a_course_replaces_one_template_or_extends_it(tmp_path):
    put(tmp_path / "_templates/parts/footer.html", "<footer>© {{ course.title }}</footer>", "utf-16")
    extension = '{% extends "theme/lecture.html" %}{% block footer %}<footer>Ask!</footer>{% endblock %}'
    put(tmp_path / "_templates/lecture.html", extension)
    files = site_files(tmp_path, [lecture()], theme="studio")
    assert "<footer>© Data structures</footer>" in files["index.html"].decode()
    page = lxml.html.fromstring(files["lectures/heaps/index.html"])
    assert page.findtext(".//footer") == "Ask!" and page.xpath("//div[@class='side']/section[@id='keywords']")


def test_a_course_brings_its_own_theme(tmp_path):
    put(
        tmp_path / "_mine/home.html",
        "{% for each in lectures %}{{ each.title }}: {{ each.duration | clock }}{% endfor %}",
    )
    for name in ("static/theme.css", "static/fonts/a.woff2", "static/.DS_Store", "README.md"):
        put(tmp_path / "_mine" / name, "x")
    files = site_files(tmp_path, [lecture()], theme="_mine")
    assert files["index.html"] == b"Heaps: 2:00"
    own = [name for name, data in files.items() if "_mine" in str(data)]
    assert own == ["static/fonts/a.woff2", "static/theme.css"]


def test_the_digest_follows_every_file_but_not_the_folder(tmp_path):
    def digest(folder):
        return load_design(folder, Settings(logo="logo.svg")).digest

    for folder in (tmp_path / "a", tmp_path / "b"):
        put(folder / "logo.svg", "<svg/>")
    seen = {digest(tmp_path / "a"), digest(tmp_path / "b")}
    names = ["logo.svg", "_templates/home.html", "_templates/mine/part.txt", "_templates/strings/en.toml"]
    for name in names:
        put(tmp_path / "a" / name, "# changed")
        seen.add(digest(tmp_path / "a"))
    assert len(seen) == 1 + len(names)


@pytest.mark.parametrize(
    ("template", "cause"),
    [
        ("\n{% if %}", "Expected an expression"),
        ("\n{{ cuorse.title }}", "'cuorse' is undefined"),
        ("\n{{ t('nothing') }}", "no text named 'nothing'"),
        ("\n{% include 'gone.html' %}", "no template named gone.html"),
    ],
)
def test_a_fault_in_a_template_names_its_line(tmp_path, template, cause):
    put(tmp_path / "_templates/parts/footer.html", template)
    with pytest.raises(UsageError, match=f"footer.html, line 2: {cause}"):
        home(tmp_path)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"theme": "studoi"}, "Use studio or textbook"),
        ({"logo": "missing.png"}, "not a file in the course"),
        ({"logo": "../outside.png"}, "not a file in the course"),
        ({"logo": "logo.eps"}, "Save it as SVG"),
        ({"strings": {"transkript": "x"}}, "Did you mean `transcript`"),
    ],
)
def test_wrong_settings_are_named(tmp_path, settings, message):
    put(tmp_path / "outside.png", "")
    put(tmp_path / "course/logo.eps", "")
    with pytest.raises(UsageError, match=message):
        load_design(tmp_path / "course", Settings(**settings))


@pytest.mark.parametrize("language", ["de", "es", "ja"])
def test_translations_are_complete(language):
    def placeholders(code):
        strings = tomllib.loads((BUNDLE / f"templates/strings/{code}.toml").read_text("utf-8"))
        return {name: set(re.findall(r"\{\w+\}", text)) for name, text in strings.items()}

    assert placeholders(language) == placeholders("en")


@pytest.mark.parametrize(
    ("language", "interface", "start", "date"),
    [
        ("de", "de", "Kurs beginnen", "4. März 2026"),
        ("es", "es", "Empezar el curso", "4 de marzo de 2026"),
        ("ja", "ja", "受講を始める", "2026年3月4日"),
        ("hi", "en", "Start the course", "March 4, 2026"),
    ],
)
def test_the_interface_follows_the_courses_language(tmp_path, language, interface, start, date):
    page = home(tmp_path, language=language)
    assert (page.get("lang"), page.body.get("lang")) == (language, interface)
    assert (page.get_element_by_id("continue").text_content(), page.findtext(".//time")) == (start, date)


def test_a_course_changes_one_text_or_adds_a_language(tmp_path):
    page = home(tmp_path, strings={"lecture_count_one": "{count} talk {unknown}"})
    assert page.xpath("//p[@class='facts']/span/text()")[0] == "1 talk {unknown}"
    put(tmp_path / "_templates/strings/he.toml", (BUNDLE / "templates/strings/en.toml").read_text("utf-8"))
    assert home(tmp_path, language="he").body.get("dir") == "rtl"
