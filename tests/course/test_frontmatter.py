from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitegen.course.frontmatter import Notes, parse_notes, read_notes
from sitegen.course.removals import Removals
from sitegen.errors import UsageError


def notes(*lines):
    return parse_notes("\n".join(["---", *lines, "---", "Body"]), "a.md")


@pytest.mark.parametrize(
    ("line", "field", "value"),
    [
        ("start: 12:30", "start", 750),
        ("start: 90", "start", 90),
        ("Start : 1:02:03  # after the fire drill", "start", 3723),
        ("end: 1h 5m", "end", 3900),
        ('end = "12.30"', "end", 750),
        ("language: no", "language", "no"),
        ("lang: en-GB", "language", "en"),
        ("title: Heaps: part 2", "title", "Heaps: part 2"),
        ("title: Lecture #3 on C#", "title", "Lecture #3 on C#"),
        ("title: “Heaps”", "title", "Heaps"),
        ('title: "Big O" and "little o"', "title", '"Big O" and "little o"'),
        ("title: 'It''s a heap'", "title", "It's a heap"),
        ("title: >\n  Heaps and\n  queues", "title", "Heaps and queues"),
        ("date: 2026-04-03", "date", "2026-04-03"),
        ("date: 3 April 2026", "date", "2026-04-03"),
        ("date: 23/04/2026", "date", "2026-04-23"),
        ("draft: Yes", "draft", True),
        ("draft: false", "draft", False),
        ("cut: 45:00 – 55:00", "cut", ((2700, 3300),)),
        ('cut: ["1:00-2:00", "3:00 to 4:00"]', "cut", ((60, 120), (180, 240))),
        ("cut:\n- 1:00-2:00 # break\n- 3:00-4:00", "cut", ((60, 120), (180, 240))),
        ("tags:\n  - heaps\nslug: Heaps-1", "slug", "heaps-1"),
        ("url: https://example.org/a.mp4#t=1", "url", "https://example.org/a.mp4#t=1"),
    ],
)
def test_fields_mean_what_the_author_meant(line, field, value):
    fields = {"removals": Removals(**{field: value})} if hasattr(Removals, field) else {field: value}
    assert notes(line) == Notes(body="Body", **fields)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("date: 03/04/2026", "line 2: date: .* ambiguous"),
        ("date: April 2026", "ambiguous"),
        ("drfat: true", "Did you mean `draft`"),
        ("hidden: true", "unknown field `hidden`"),
        ("draft: ture", "neither true nor false"),
        ("draft:", "neither true nor false"),
        ("cut: 5:00", "not a list of ranges"),
        ("cut: 5:00-4:00", "not a list of ranges"),
        ("start: 12:75", "60 or more"),
        ("start: 1:00\nstart: 2:00", "given twice"),
        ("slug: ../up", "only the letters"),
        ("url: javascript:alert(1)", "not an address"),
        ("url: https://example.org/a.mp4\nstart: 1:00", "cannot be trimmed"),
        ("tags:\n  - heaps\n  private: true", "would be read as part of `tags`"),
        ("just words", "cannot read"),
    ],
)
def test_doubtful_front_matter_stops_the_build(line, message):
    with pytest.raises(UsageError, match=message):
        notes(line)


@pytest.mark.parametrize(
    "text", ["---\ndraft: true\nBody", "draft: true\n\nBody", "# Heaps\n---\ncut: 1:00-2:00\n---"]
)
def test_a_misplaced_trim_is_never_passed_over(text):
    with pytest.raises(UsageError):
        parse_notes(text, "a.md")


def test_prose_is_not_front_matter():
    text = "Start: read chapter 2.\n\n---\n\nEnd: questions"
    assert parse_notes(text, "a.md") == Notes(body=text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_as_word_and_notepad_save_it(tmp_path, encoding):
    text = "\r\n—\r\ntitle:\u00a0“Übung für Fortgeschrittene”\r\ndraft: true\r\n—\r\n"
    text += "Die Größe der Bäume ändert sich."
    (tmp_path / "a.md").write_bytes(text.encode(encoding))
    assert read_notes(tmp_path / "a.md") == Notes(
        "Die Größe der Bäume ändert sich.", title="Übung für Fortgeschrittene", draft=True
    )


times = st.integers(0, 120)


@given(times, st.none() | times, st.lists(st.tuples(times, st.integers(1, 30)), max_size=4))
def test_the_timeline_keeps_exactly_what_is_not_trimmed(start, end, cuts):
    trimmed = Removals(start=start, end=end, cut=tuple((at, at + length) for at, length in cuts))
    kept = [
        second
        for second in range(start, 100 if end is None else min(end, 100))
        if not any(a <= second < b for a, b in trimmed.cut)
    ]
    if not kept or any(at >= 100 for at, _ in cuts):
        with pytest.raises(ValueError, match="recording"):
            trimmed.timeline(100)
        return
    timeline = trimmed.timeline(100)
    assert timeline.duration == len(kept)
    assert [timeline.original(second) for second in range(len(kept))] == kept
    assert [timeline.published(second) for second in kept] == list(range(len(kept)))


@given(st.sampled_from(["date", "start", "cut", "language", "draft", "title"]), st.text(max_size=30))
def test_any_value_is_read_or_refused(name, value):
    with suppress(UsageError):
        assert notes(f"{name}: {value}").body.endswith("Body")


@pytest.mark.parametrize(
    ("lines", "byline"),
    [
        ("author: Ada King <ada@example.org>", "Ada King"),
        ("speaker: Ada King (ada@example.org), Bo Li (Physics)", "Ada King, Bo Li (Physics)"),
        ('author: "[Ada King](mailto:ada@example.org)"', "Ada King"),
        ("author: Ada King^[Physics, ada@example.org]", "Ada King"),
        ("author: ada@example.org", ""),
        ('author: [Ada King, "Bo Li"]', "Ada King, Bo Li"),
        ("authors:\n- Ada King\n- Bo Li", "Ada King, Bo Li"),
        ("author: {name: Ada King, email: ada@example.org}", "Ada King"),
        ("author:\n  name:\n    given: Ada\n    family: King\n  phone: 555 0100", "Ada King"),
        (
            "author:\n  - name: Ada King\n    url: https://example.org/ada\n    title: Professor\n"
            "    affiliations:\n      - name: Physics\n  - name: Bo Li\n    email: bo@example.org",
            "Ada King, Bo Li",
        ),
    ],
)
def test_a_byline_holds_only_names(lines, byline):
    assert notes(lines, "draft: true") == Notes(body="Body", speaker=byline, draft=True)


def test_an_indented_removal_is_not_taken_for_part_of_the_author():
    assert notes("author:", "  name: Ada", "  cut: 1:00-2:00").removals.cut == ((60, 120),)
