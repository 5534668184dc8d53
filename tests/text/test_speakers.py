import pytest

from sitegen.export.webvtt import captions_vtt
from sitegen.model import Cue
from sitegen.text.captions import parse_captions
from sitegen.text.speakers import name_speakers

HALL = ["A heap is a tree.", "Its root is the smallest key."]


def turns(*texts, name="a.vtt", language="en"):
    blocks = (f"00:{2 * n:02}.000 --> 00:{2 * n + 2:02}.000\n{text}\n\n" for n, text in enumerate(texts))
    cues = parse_captions("WEBVTT\n\n" + "".join(blocks), name, language=language)
    return [(cue.speaker, cue.text) for cue in cues]


def unlabelled(texts):
    return [("", text) for text in texts]


FORMS = [
    "{}: Why?",
    "{}:\nWhy?",
    "{} : Why?",
    "{}:Why?",
    "{}：Why?",
    "- {}: Why?",
    "&gt;&gt; {}: Why?",
    "<b>{}:</b> Why?",
    "[{}] Why?",
    "[{}]: Why?",
    "- [{}] Why?",
    "[{}: Why?]",
    "({}: Why?)",
    "({})\nWhy?",
    "({}) Why?",
    "-\n \n({})\nWhy?",
    "【{}】Why?",
    "<v {}>Why?</v>",
]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    "name", ["Ivo Brandt", "IVO BRANDT", "Priya", "Grace", "Speaker 2", "Dr. M. de Vries"]
)
def test_one_label_in_a_whole_file_wherever_it_stands(form, name):
    question = form.format(name)
    assert turns(*HALL, question, *HALL) == [*unlabelled(HALL), (name, "Why?"), *unlabelled(HALL)]
    for gap in ("\n", " "):
        assert turns(HALL[0], HALL[1] + gap + question) == [*unlabelled(HALL), (name, "Why?")]


@pytest.mark.parametrize(
    "name",
    [
        "Ivo Brandt (he/him)",
        "Ivo Brandt (he/him) - Physics",
        "Brandt, Ivo",
        "ivo brandt",
        "ibrandt42",
        "Ivo B.",
        "Ivo Brandt 20481234",
        "s2048123",
        "ivo@example.edu",
        "+1 212-555-0142",
        "Ivo’s iPhone",
        "iPad (2)",
        "Will Hunter",
        "An Nguyen",
        "Tunde Ojo",
        "Ivo Brandt Section 2",
        "Siobhán O'Neill-Ng",
        "Иван Петров",
        "王伟",
        "SPEAKER_01",
        "AUDIENCE",
    ],
)
def test_what_meetings_call_people(name):
    assert turns(*HALL, f"{name}: Why?", *HALL)[2] == (name, "Why?")


@pytest.mark.parametrize(
    ("language", "name", "heading"),
    [
        ("de", "Anna Müller", "Laufzeit"),
        ("de", "Jonas", "Satz 3"),
        ("es", "María", "Complejidad"),
        ("es", "Rosa Campos", "Teorema de Bayes"),
        ("fr", "Camille Martin", "Complexité"),
        ("ja", "田中", "結論"),
        ("hi", "प्रिया शर्मा", "उदाहरण"),
    ],
)
def test_names_and_headings_in_other_languages(language, name, heading):
    found = turns("1.", f"{heading}: A.", "2.", f"{name}: B?", "3.", language=language)
    assert (found[1], found[3]) == (("", f"{heading}: A."), (name, "B?"))


@pytest.mark.parametrize(
    "text",
    [
        "Theorem: A heap has logarithmic height.",
        "Theorem (Cayley): Trees can be counted.",
        "NOTE: Only binary ones.",
        "Step 2: Sift down.",
        "Key Idea: Swap them.",
        "Bayes Theorem: It inverts a condition.",
        "Ohm's Law: It is linear.",
        "Recursion: A function calls itself.",
        "BFS: Use a queue.",
        "DNA: It has two strands.",
        "In Python: Use a list.",
        "The rule is: sift.",
        "So Priya says: why?",
        "It is a remark by\nAlan Turing: machines think.",
        "It was put so by Alan Turing: machines think.",
        "We meet at 10:30, in the ratio 2: 1.",
        "Use std::vector from https://example.org.",
        "[Music]",
        "[BLANK_AUDIO]",
        "[موسيقى صوتية هادئة]",
        "Which one? One: the first.",
        "[Distant Noises] So it goes.",
        "(laughs) So it goes.",
        "Take a[i] from the [NumPy] array (Python).",
    ],
)
@pytest.mark.parametrize("name", ["a.vtt", "a.transcript.vtt"])
def test_the_lecturers_colons_and_brackets_stay_text(text, name):
    assert turns(*HALL, text, *HALL, name=name) == unlabelled([*HALL, text, *HALL])
    assert turns(*HALL, "Ivo Brandt: Why?", text, *HALL, name=name)[3] == ("", text)


def test_headings_stay_text_however_often_they_come():
    texts = ["Note: Heaps.", "Note: Trees.", "Note: Lists.", "Example: Queues."]
    assert turns(*texts) == unlabelled(texts)


def test_a_name_that_the_lecture_is_about_stays_text():
    texts = ["Now for Dijkstra.", "Dijkstra: the shortest paths.", "Dijkstra uses a heap."]
    assert turns(*texts) == unlabelled(texts)


def test_where_every_cue_has_a_label_any_words_are_one():
    for form in ("{}: {}", "({})\n{}"):
        said = [("Room 4", "Heaps."), ("the other one", "Why?"), ("Room 4", "Note: speed.")]
        assert turns(*(form.format(*turn) for turn in said)) == said


def test_a_second_speaker_inside_a_labelled_cue_may_be_any_words_too():
    meet = turns("(Ada)\nHeaps.", "(Ada)\nSo that is the\n-\n \n(sunny)\nwhy", "(Ada)\nSpeed.")
    assert meet[1:3] == [("Ada", "So that is the"), ("sunny", "why")]
    zoom = turns("Ada: heaps", "Ada: any questions\nsunny: why", "Ada: is that it Ivo Brandt: yes")
    assert [speaker for speaker, _ in zoom] == ["Ada", "Ada", "sunny", "Ada", "Ivo Brandt"]


def test_a_name_on_a_line_of_its_own():
    said = [("Ada Lovelace", "Heaps."), ("Ivo Brandt", "Why?"), ("Ada Lovelace", "Speed.")]
    assert turns(*("\n".join(turn) for turn in said)) == said
    assert turns(*HALL, "Alan Turing\nsaid so.")[2] == ("", "Alan Turing\nsaid so.")


def test_webex_names_the_speaker_in_a_cues_identifier():
    text = 'WEBVTT\n\n1 "Ada" (12)\n00:01.000 --> 00:02.000\n\n2 "Ivo B" (34)\n0:03 --> 0:04\nWhy?\n'
    assert parse_captions(text, "a.vtt") == (Cue(3, 4, "Why?", "Ivo B"),)


def test_a_known_label_is_found_inside_an_unpunctuated_cue_but_a_name_that_is_said_stays():
    assert turns("Ivo Brandt: why", "any more Ivo Brandt: no")[1:] == [
        ("Ivo Brandt", "any more"),
        ("Ivo Brandt", "no"),
    ]
    assert turns("Ivo: Why?", "As I told Ivo: speed.")[1] == ("", "As I told Ivo: speed.")


def test_among_bracketed_labels_one_needs_no_full_stop_before_it():
    assert turns(HALL[0], "[Student] so is it [Priya] or not")[2] == ("Priya", "or not")


def test_a_label_that_ends_a_cue_is_the_next_ones():
    assert turns(HALL[0], f"{HALL[1]} Ivo Brandt:", "Why?") == [*unlabelled(HALL), ("Ivo Brandt", "Why?")]


def test_a_captioners_label_lasts_until_the_next():
    texts = ["ADA LOVELACE: Heaps.", *HALL, "AUDIENCE: Why?", "Tell me.", "ADA LOVELACE: Speed.", *HALL]
    assert [speaker for speaker, _ in turns(*texts)] == ["", "", "", "AUDIENCE", "AUDIENCE", "", "", ""]


def test_what_we_publish_we_read():
    cues = (Cue(0, 1, "Note: heaps.", "Ada"), Cue(1, 2, "Why?", "Participant"))
    assert parse_captions(captions_vtt(cues), "a.vtt") == cues


MEETING = [Cue(0, 60, "Heaps.", "host-laptop"), Cue(60, 62, "Why?", "Ivo"), Cue(62, 70, "Speed.", "Tutor B")]


def shown(cues, names=None, main="", published=((0, 999),), **options):
    return [cue.speaker for cue in name_speakers(cues, names or {}, main, published, **options)]


def test_speakers_are_participants_unless_named():
    assert shown(MEETING) == ["host-laptop", "Participant", "Participant"]
    assert shown(MEETING, {"tutor b": "The tutor"}, "Ada") == ["Ada", "Participant", "The tutor"]
    assert shown(MEETING, main="tutor b") == ["Participant", "Participant", "tutor b"]


def test_the_authors_speaker_is_known_by_a_longer_label():
    cues = [Cue(0, 5, "Heaps.", "Ada Lovelace (she/her)"), Cue(5, 60, "My talk.", "Ada Byron")]
    assert shown(cues, main="Prof. Ada Lovelace") == ["Prof. Ada Lovelace", "Participant"]


def test_the_main_speaker_is_decided_on_what_is_published():
    cues = [*MEETING, Cue(70, 300, "About my extension.", "Ivo")]
    assert shown(cues, published=[(0, 71)]) == ["host-laptop", *["Participant"] * 3]
    assert shown(cues, published=[(0, 60)]) == [""] * 4


def test_a_label_is_shown_only_if_it_is_clearly_the_lecturers():
    assert shown([Cue(0, 20, "Heaps."), Cue(20, 60, "My talk.", "Ivo")]) == ["", "Participant"]
    assert shown([Cue(n, n + 1 + (n == 4), "Hello.", f"P{n}") for n in (0, 2, 4)])[2] == ""
    assert shown(MEETING, translated=True) == ["", "Participant", "Participant"]
    assert shown([Cue(0, 60, "Heaps.", "ada@example.edu"), MEETING[1]]) == ["", "Participant"]
