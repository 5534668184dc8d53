import pytest
from hypothesis import settings

from sitegen.build.runner import open_runner

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture
def runner(tmp_path):
    with open_runner(tmp_path / "cache") as opened:
        yield opened
