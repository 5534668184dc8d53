import pytest

from sitegen.config import Settings
from sitegen.course.discover import discover


@pytest.fixture
def find(tmp_path):
    def make(*names, texts=(), published=None, **settings):
        for name, text in (dict.fromkeys(names, "") | dict(texts)).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
        return discover(tmp_path, Settings(**settings), published=published)

    return make
