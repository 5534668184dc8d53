import pytest

from sitegen.course.acceptances import accepted_ids, with_accepted
from sitegen.model import Cue, Slide
from sitegen.privacy.find import find_private
from sitegen.privacy.finding import Kind
from sitegen.text.sentences import sentences_from_cues


def said(*texts, language="en"):
    cues = [Cue(10 * n, 10 * n + 4, text) for n, text in enumerate(texts)]
    return find_private(sentences_from_cues(cues, language), (), language)


def shown(*texts, language="en"):
    return find_private((), [Slide(n, n + 1, "", text, "") for n, text in enumerate(texts)], language)


@pytest.mark.parametrize(
    ("language", "text", "kind", "quote"),
    [
        ("en", "Write to z.quill+ds@example.edu.", Kind.EMAIL, "z.quill+ds@example.edu"),
        ("en", "It is zq [at] example [dot] org", Kind.EMAIL, "zq [at] example [dot] org"),
        (
            "en",
            "She is zora dot quill at example dot edu, I think",
            Kind.EMAIL,
            "zora dot quill at example dot edu",
        ),
        ("en", "Her e-mail is zora at example.ac.uk.", Kind.EMAIL, "zora at example.ac.uk"),
        ("en", "That's zora at gmail.com.", Kind.EMAIL, "zora at gmail.com"),
        ("es", "Es zora arroba example punto es.", Kind.EMAIL, "zora arroba example punto es"),
        ("ja", "連絡先はzora@example.jpです。", Kind.EMAIL, "zora@example.jp"),
        ("en", "Try (212) 555-0142.", Kind.PHONE, "(212) 555-0142"),
        ("en", "Try +44 20 7946 0958 today", Kind.PHONE, "+44 20 7946 0958"),
        ("en", "It's 07700 900123.", Kind.PHONE, "07700 900123"),
        ("en", "Call me on 555-0142.", Kind.PHONE, "555-0142"),
        ("en", "my number is five five five, oh one four two", Kind.PHONE, "five five five, oh one four two"),
        ("de", "Meine Handynummer ist 0151 2345 6789.", Kind.PHONE, "0151 2345 6789"),
        ("ja", "電話は090-1234-5678です。", Kind.PHONE, "090-1234-5678"),
        ("en", "My student number is 20481234.", Kind.STUDENT_NUMBER, "20481234"),
        ("en", "Is s2048123 here?", Kind.STUDENT_NUMBER, "s2048123"),
        ("en", "Next is Zora Quill, 20192045, who left.", Kind.NUMBER, "20192045"),
        ("en", "It is six one seven, five five five, two", Kind.NUMBER, "six one seven, five five five, two"),
        ("en", "That was student 554120.", Kind.STUDENT_NUMBER, "554120"),
        ("en", "Open essay_40917733.pdf now", Kind.NUMBER, "40917733"),
        ("en", "Use z q 4 1 at example dot edu.", Kind.EMAIL, "z q 4 1 at example dot edu"),
        ("en", "Her roll number is 21CS10457.", Kind.STUDENT_NUMBER, "21CS10457"),
        ("de", "Die Matrikelnummer lautet 204812.", Kind.STUDENT_NUMBER, "204812"),
        ("en", "Ping me on teaching at example dot io", Kind.EMAIL, "teaching at example dot io"),
        ("en", "It is 0049 30 2312 5601 from here.", Kind.PHONE, "0049 30 2312 5601"),
        ("en", "Is your candidate number QXJK7?", Kind.STUDENT_NUMBER, "QXJK7"),
        ("en", "The password is heaps4all, so type it.", Kind.PASSWORD, "password is heaps4all"),
    ],
)
def test_details(language, text, kind, quote):
    for found in (said(text, language=language), shown(text, language=language)):
        assert [(each.kind, each.text) for each in found] == [(kind, quote)]


@pytest.mark.parametrize(
    "text",
    [
        "The slides are at example.org, so look at fast.ai.",
        "Clone git@github.com:heaps/heaps.git and install react@18.2.0.",
        "Compute x @ self.weight or a@b.T with it.",
        "A phone holds 128,000,000 bytes, or 3.1415926535.",
        "Ask Jared at some point in the week.",
        "Ticks 10 20 30 40 50 60",
        "Markov Chains\nMarkov Processes\nMarkov Rewards\nMarkov Games",
        "The layers have 128, 256, 512 units.",
        "Students sat it on 2026-01-12 and in 2019, 2020, 2021.",
        "Count one, two, three, four, five, six, seven.",
        "ISBN 978-0-262-03384-8, doi 10.1145/3292500.3330701, arXiv 1706.03762",
        "The password is hashed before it is stored.",
        "Results\nRandom Forest 91\nLinear Model 85\nNeural Network 93",
        "A message is sent, and the reply goes forward to the archive of spam.",
        "Users who forgot a password must sign in again with their user name.",
        "Heaps\nAda Lovelace, 4 Nov",
        "Stacks and Queues\nSearching and Sorting\nTrees and Graphs",
        "Grading\nHomework 40%\nMidterm 25%\nFinal Exam 35%",
    ],
)
def test_a_lectures_own_matter_is_not_private(text):
    assert said(text) == shown(text) == ()


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Zora Quill 72\nIvo Brandt 48.5\nMei Tanaka A-", Kind.MARKS),
        ("Midterm\nQuill, Zora\nBrandt, Ivo\nTanaka, Mei", Kind.MARKS),
        ("Quiz 2\nZora: 7/10\nIvo: 9/10\nPriya: 4/10", Kind.MARKS),
        ("Student ID\nMark", Kind.MARKS),
        ("20481234 71\n20481299 55\n20481301 90", Kind.MARKS),
        ("Attendance\nZora Quill\nIvo Brandt\nMei Tanaka", Kind.NAMES),
        ("Inbox\nFrom: zora@example.edu\nSubject: my extension, which I asked you about", Kind.INBOX),
        ("Compose\nInbox (3)\nStarred\nSent", Kind.INBOX),
        ("Sign in\nUsername\nPassword", Kind.SIGN_IN),
        ("From: Zora Quill\nSubject: Sick note", Kind.INBOX),
        ("Welcome back\nEnter your password\nContinue", Kind.SIGN_IN),
        ("Zora\nIvo B+\nPriya 55\nTom", Kind.MARKS),
        ("quill, zora 3.7\nbrandt, ivo 2.1\ntanaka, mei 3.2", Kind.MARKS),
        ("Messages\nMum Are you coming? 09:12\nDentist At four Jan 3", Kind.INBOX),
        ("Choose an account\nto continue", Kind.SIGN_IN),
        ("QUILL, Zora 58 Merit\nBRANDT, Ivo late 73\nTANAKA, Mei 39 Resit next year", Kind.MARKS),
        ("Well done to\nNiamh Keane (88)\nOskar Wojcik (85)\nPrisha lyer (84)", Kind.MARKS),
        ("Hamid Rostami first 62\nllse Dekker first 48\nJuno Abara first 75", Kind.MARKS),
        ("Group work\nYara and Zeke\nAnton and Bea\nCyrus and Dilys", Kind.NAMES),
        ("All Inboxes\nKerensa Pohl\nhave been diagnosed", Kind.INBOX),
        ("Fwd: medical certificate\nFrom: Maeve Tierney\nDate: 4 November", Kind.INBOX),
        ("Slack\nNoor 9:14 AM\nQuestion three is the same as last year", Kind.INBOX),
        ("Boite de réception\nOctave Perrin", Kind.INBOX),
        ("Petronella Smit Can we talk? Oct 9\nQuinn Adair My group dropped me Oct 7", Kind.INBOX),
        ("10:31:02 Ruslan Bekov: back soon\n10:32:40 Noor Aziz: me too", Kind.INBOX),
        ("Enter the 6-digit code we sent you\nResend code", Kind.SIGN_IN),
        ("Use your security key\nCancel", Kind.SIGN_IN),
        ("Anmelden\nKennwort vergessen?", Kind.SIGN_IN),
    ],
)
def test_a_private_screen_is_one_finding(text, kind):
    assert [each.kind for each in shown(text)] == [kind]


def test_a_number_dictated_across_a_pause_is_found_whole_and_timed():
    (found,) = said("Heaps are trees.", "Phone her on 555", "0142 tonight.")
    assert found.text == "555 0142"
    assert 12 < found.start < 14 < 20 < found.end < 22


def test_one_thing_has_one_id_however_it_is_given():
    found = said("Mail zora dot quill at example dot edu.") + shown(
        "Zora.Quill@example.edu", "ivo@example.edu"
    )
    assert found[0].id == found[1].id != found[2].id


def test_a_footer_is_found_in_the_pictures_once_and_a_misreading_is_no_second_address():
    slides = [Slide(n, n + 1, "", "Ask zora@example.edu", f"{n}.webp") for n in range(2)]
    pictures = {slide.image: "Ask zora@exarnple.edu\nHeaps\t(212) 555-0142" for slide in slides}
    found = find_private((), slides, "en", pictures=pictures)
    assert [(each.text, each.start, each.end) for each in found] == [
        ("zora@example.edu", 0, 2),
        ("(212) 555-0142", 0, 2),
    ]


def test_each_turn_of_another_speaker_is_listed_and_blocks_nothing():
    turns = [
        ("Ada", "Heaps are trees."),
        ("Participant", "Why? Tell me."),
        ("Ada", "Speed."),
        ("Tutor", "Yes."),
    ]
    cues = [Cue(2 * n, 2 * n + 2, text, speaker) for n, (speaker, text) in enumerate(turns)]
    found = find_private(sentences_from_cues(cues, "en"), (), "en")
    assert [(each.start, each.text, each.blocks) for each in found] == [
        (2, "Why? Tell me.", False),
        (6, "Yes.", False),
    ]


def test_acceptances_keep_the_authors_lines_and_do_not_quote():
    first, second = shown("zora@example.edu", "Tel. 555-0142")
    text = with_accepted("", [("heaps", first)]) + "# Mine."
    text = with_accepted(text, [("heaps", first), ("heaps", second), ("trees", second)])
    assert text.splitlines()[1:] == [
        f"{first.id}  heaps 0:00, e-mail address",
        "# Mine.",
        f"{second.id}  heaps 0:01, phone number",
    ]
    assert accepted_ids(text) == {first.id, second.id}
    assert accepted_ids(text.replace(first.id, f"# {first.id}")) == {second.id}
