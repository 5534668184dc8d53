import pytest

from sitegen.errors import LectureError
from sitegen.text.files import MAX_TEXT_BYTES, read_text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("", "utf-8"),
        ("0:00 ☃ → ∑ ±±± §§", "utf-8"),
        ("a +AGE- ~{ b ~}", "utf-8"),
        pytest.param("x" * 300_000 + "é", "utf-8", id="one late accent"),
        ("0:00 Intro", "utf-16-le"),
        ('title = "Übung"', "cp1252"),
        ("0:00 Introducción\n2:00 Señales", "cp1252"),
        ("0:00 Intro\n12:30 – Dijkstra’s algorithm", "cp1252"),
        ("0:00 Première partie\n1:00 À la carte", "cp1252"),
        ("naïve Bayes", "cp1252"),
        ("0:00 Wstęp\n5:00 Złożoność obliczeń", "cp1250"),
        ("0:00 Введение\n5:00 Куча и очередь", "cp1251"),
        ("0:00 はじめに\n5:00 ヒープの構造", "cp932"),
        ("0:00 Übung\n5:00 Größe", "mac_roman"),
    ],
)
def test_short_files_in_the_encodings_editors_use(tmp_path, text, encoding):
    (tmp_path / "a").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert read_text(tmp_path / "a") == text


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"PK\x03\x04" + bytes(range(256)) * 4, "not plain text"),
        (b"a" * (MAX_TEXT_BYTES + 1), "over the limit"),
    ],
    ids=["a Word file", "too large"],
)
def test_other_files_are_refused(tmp_path, data, cause):
    (tmp_path / "a").write_bytes(data)
    with pytest.raises(LectureError, match=cause):
        read_text(tmp_path / "a")
