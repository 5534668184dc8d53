from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitegen.config import IndexSettings
from sitegen.course.corrections.anchors import Script
from sitegen.course.corrections.file import Correction, format_correction, parse_corrections, with_corrections
from sitegen.course.corrections.labels import (
    labels_left,
    retitled,
    with_explanations,
    with_own_phrases,
    without_hidden_phrases,
)
from sitegen.course.corrections.slides import CorrectedSlides
from sitegen.course.corrections.transcript import CorrectedTranscript
from sitegen.errors import UsageError
from sitegen.model import Chapter, Keyword, Slide, Timeline
from sitegen.text.sentences import sentences_from_words, words_of

HEARD = "Now we build a hip from the array. Ask John Smith about the the marks. Then Dijkstra sorts it."


def read(text):
    return parse_corrections(text, "a.corrections.txt")


def script(text, start=0.0, language="en"):
    return Script(sentences_from_words(words_of(text, start, start + 10), language))


def fix(old, new, heard=HEARD):
    """A correction as it comes back from its file."""
    made = script(heard)
    *_, (first, last) = made.occurrences(old)
    return read(format_correction(made.correction(first, last, new)))


def corrected(text, corrections, start=0.0):
    result = CorrectedTranscript(script(text, start), corrections)
    return " ".join(sentence.text for sentence in result.sentences), len(result.misfits)


phrases = st.text("ab []|\\->→#:é語", min_size=1).map(lambda text: " ".join(text.split())).filter(bool)


@given(phrases, phrases, phrases, st.just("") | phrases)
def test_any_text_comes_back_from_the_file(before, was, after, text):
    for correction in (
        Correction(1.25, 3723.5, "words", text, was, before, after),
        Correction(0, 0, "slide text", f"{before}\n{after}"),
        Correction(2, 3, "speaker", text),
    ):
        assert read(format_correction(correction)) == (correction,)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hip -> heap", "write a time"),
        ("0:10 word: a [hip -> heap]", "Did you mean `words`"),
        ("0:10 words: hip -> heap", "write one change"),
        ("0:20-0:10 speaker: Ada", "ends before"),
    ],
)
def test_a_line_that_cannot_be_read_is_named(line, cause):
    with pytest.raises(UsageError, match=f"line 2: .*{cause}"):
        read(f"# Mine\n{line}")


def test_editing_the_file_keeps_the_other_lines_and_comments():
    text = "# Mine\n0:05   Speaker:  Ada\n\n# Ask Bo\n0:30 speaker: Bo\n0:40 speaker: Cy\n"
    changed = with_corrections(text, read("0:40 speaker: Cy"), read("0:20 explains: heap"))
    assert changed == "# Mine\n0:05   Speaker:  Ada\n\n0:20 explains: heap\n# Ask Bo\n0:30 speaker: Bo\n"


def test_corrections_apply_once_and_keep_the_times():
    corrections = fix("hip", "heap") + fix("Dijkstra", "Edsger Dijkstra") + fix("the", "")
    right = (
        "Now we build a heap from the array. Ask John Smith about the marks. Then Edsger Dijkstra sorts it."
    )
    assert corrected(HEARD, corrections) == corrected(right, corrections) == (right, 0)
    old, new = script(HEARD).words[4], CorrectedTranscript(script(HEARD), corrections).sentences[0].words[4]
    assert (new.start, new.end, new.text) == (old.start, old.end, " heap")


@pytest.mark.parametrize(
    ("heard", "start", "misfits"),
    [
        (HEARD.replace("build a hip from", "built a Hip, off"), 0.2, 0),
        (HEARD, 300, 0),
        (HEARD.replace("hip", "he up"), 0, 1),
        (HEARD.replace("build a hip from", "bills o hop form"), 0, 1),
    ],
)
def test_a_correction_follows_its_words_or_says_that_it_cannot(heard, start, misfits):
    text, count = corrected(heard, fix("hip", "heap"), start)
    assert text.split()[4] == "heap" and len(text.split()) == len(HEARD.split()) and count == misfits


@pytest.mark.parametrize("again", ["Ask Jon Smyth about", "Asked Jon Smyth a bout", "Ask Joan. Smith about"])
@pytest.mark.parametrize("new", ["", "a student"])
def test_removed_words_stay_out_when_they_are_heard_differently(again, new):
    text, misfits = corrected(HEARD.replace("Ask John Smith about", again), fix("John Smith", new))
    assert "Jo" not in text and "Sm" not in text and new in text and misfits == 1


def test_a_correction_stays_at_its_time_when_the_speaker_repeats_the_phrase():
    heard = "So we ask Smith today. Very good. So we ask Smith today. That is all for now then."
    again = heard.replace("ask Smith today. That", "axe Smith today. That")
    assert corrected(again, fix("Smith", "", heard)) == (again.replace("axe Smith", "axe"), 0)


def test_a_line_typed_by_hand_needs_no_context_and_only_whole_seconds():
    assert corrected(HEARD, read("0:01 words: [HIP → heap]")) == (HEARD.replace("hip", "heap"), 0)
    assert corrected(HEARD, read("5:00 words: [hop -> heap]")) == (HEARD, 1)


def test_a_script_without_spaces_is_corrected_however_it_is_divided():
    heard = script("今日は被覆について話します。", language="ja")
    correction = heard.correction(1, 2, "ヒープについて")
    letters = sentences_from_words([replace(w, text=c) for w in heard.words for c in w.text], "ja")
    for each in (heard, Script(letters)):
        assert CorrectedTranscript(each, (correction,)).sentences[0].text == "今日はヒープについて話します。"


def test_a_speaker_has_the_sentences_of_a_stretch():
    result = CorrectedTranscript(script(HEARD), read("0:03.6-0:07.5 speaker: Ada\n9:00-9:10 speaker: Bo"))
    assert [(s.speaker, s.opens_paragraph) for s in result.sentences] == [
        ("", True),
        ("Ada", True),
        ("", True),
    ]
    assert [each.text for each in result.misfits] == ["Bo"]


SLIDES = (
    Slide(0, 2, "Inbox", "Inbox\nMarks", "a"),
    Slide(2, 20, "Hea ps", "Hea\nps\nA tree", "b"),
    Slide(20, 40, "Sorting", "Sorting", "c"),
    Slide(40, 60, "Hea ps", "Hea\nps\nA tree", "b", repeats=1),
)


def test_a_slide_is_corrected_in_every_showing():
    lines = "0:00-0:02 not a slide\n0:41-0:59 slide heading: Heaps\n0:20 slide text: A chart | It rises"
    result = CorrectedSlides(SLIDES, read(lines))
    assert [(s.text, s.repeats) for s in result.slides] == [
        ("Heaps\nA tree", None),
        ("Sorting\nA chart\nIt rises", None),
        ("Heaps\nA tree", 0),
    ]
    assert not result.misfits


def test_corrected_text_does_not_bring_back_a_line_that_a_removal_took():
    whole = Slide(0, 20, "Quiz", "Quiz\nWhich he ap?\nThe answcr is 7", "a")
    left = Slide(0, 12, "Quiz", "Quiz\nWhich he ap?", "b")
    lines = "0:00-0:20 slide text: Which heap? | The answer is 7"
    assert CorrectedSlides([left], read(lines), [whole]).slides[0].text == "Quiz\nWhich heap?"


def test_dropping_a_slide_that_is_no_longer_found_drops_no_other():
    result = CorrectedSlides(SLIDES, read("0:25-0:27 not a slide"))
    assert result.slides == SLIDES and len(result.misfits) == 1


def test_a_title_loses_the_words_that_its_chapter_lost():
    sentences = script("We build a heap. Ask a student about marks. A map helps.").sentences
    chapters = [
        Chapter(0, 3, "Hip building", ("hip", "trees"), "Hip"),
        Chapter(3, 7, "Smith's turn", alternatives=("John", "Marks")),
        Chapter(7, 10, "Map"),
    ]
    changes = [("hip.", "heap."), ("John Smith", "a student"), ("map", "nap")]
    assert retitled(chapters, changes, sentences, (), "en") == (
        Chapter(0, 3, "Heap building", ("heap", "trees"), "Heap"),
        Chapter(3, 7, "Marks"),
        chapters[2],
    )


def test_key_phrases_and_passages_follow_a_trim_and_leave_with_their_matter():
    timeline = Timeline(((100.0, 300.0),))
    lines = "0:00-1:40 key phrases: z\n3:20-5:00 key phrases: a | Zebulon's | b\n"
    lines += "0:50 explains: x\n2:10 explains: muted\n3:00 explains: Zebulon\n4:00 explains: Heaps"
    left = labels_left(read(lines), {"zebulon"}, [(100, 120), (140, 300)], "en")
    chapters = with_own_phrases([Chapter(0, 100, "A", ("c",)), Chapter(100, 200, "B")], left, timeline)
    assert [chapter.keyphrases for chapter in chapters] == [("c",), ("a", "b")]
    [heap] = with_explanations([Keyword("heap", (5, 140.2, 180))], left, timeline, "en")
    assert heap.times == (140.2, 5, 180)


def test_a_hidden_term_leaves_key_phrases_and_a_renamed_one_follows():
    index = IndexSettings(hide=("tree", "hip"), merge={"heap": ("hip",), "queue": ("PQ",)})
    [chapter] = without_hidden_phrases([Chapter(0, 1, "A", ("Trees", "hip", "PQ"))], index, "en")
    assert chapter.keyphrases == ("heap", "PQ")
