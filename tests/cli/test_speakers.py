"""Students' names are nowhere in the site."""

from sitegen.export.webvtt import captions_vtt
from sitegen.model import Cue
from tests.courses import contents, lecture_json


def test_labels_and_replaced_names_are_in_no_track(sitegen, tmp_path):
    said = [
        Cue(0, 9, "Ada Lovelace: A heap keeps the smallest key at the root."),
        Cue(10, 14, "Ada Lovelace: Any questions?\n(Ivo Brandt)\nIs it sorted?"),
        Cue(15, 19, "Ada Lovelace: No. Note: Zora asked that too."),
        Cue(21, 90, "Ivo Brandt: May I talk about my extension?"),
    ]
    translated = [Cue(10, 14, "Ivo Brandt: Ist er sortiert?"), Cue(15, 17, "Ada Lovelace: Zora fragte auch.")]
    (tmp_path / "a.en.vtt").write_text(captions_vtt(said))
    (tmp_path / "a.de.vtt").write_text(captions_vtt(translated))
    (tmp_path / "a.md").write_text("---\nmute: 0:20-1:30\n---")
    (tmp_path / "sitegen.toml").write_text('language = "en"\n[replace]\nZora = "a student"')
    sitegen("build", tmp_path)
    assert [(each["speaker"], each["text"]) for each in lecture_json(tmp_path, "a")["sentences"]][1:] == [
        ("Ada Lovelace", "Any questions?"),
        ("Participant", "Is it sorted?"),
        ("Ada Lovelace", "No."),
        ("Ada Lovelace", "Note: a student asked that too."),
    ]
    site = contents(tmp_path / "site")
    assert b"A student fragte" in site["lectures/a/captions.de.vtt"]
    assert [name for name, data in site.items() if b"brandt" in data.lower() or b"zora" in data.lower()] == []
