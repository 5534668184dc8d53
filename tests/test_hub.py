"""Downloads, from a hub on loopback."""

import threading
from concurrent.futures import ThreadPoolExecutor

import huggingface_hub.constants
import pytest
from tqdm import tqdm
from werkzeug import Request, Response
from werkzeug.serving import make_server

from sitegen import hub, watchdog
from sitegen.config import SpeechSettings
from sitegen.errors import CancelledError
from sitegen.hub import kept_model
from sitegen.running.workspace import open_workspace
from sitegen.speech.engine import engine_for
from sitegen.text.embeddings import MODEL

WEIGHTS = b"weights" * 100


@pytest.fixture
def asked(tmp_path, monkeypatch):
    """The paths that the hub was asked for, with an empty cache."""
    paths = []

    @Request.application
    def answer(request):
        paths.append(request.path)
        return Response(WEIGHTS, headers={"ETag": '"1"', "X-Repo-Commit": hub.REVISIONS[MODEL]})

    server = make_server("127.0.0.1", 0, answer, threaded=True)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    address = f"http://127.0.0.1:{server.port}"
    template = address + "/{repo_id}/resolve/{revision}/{filename}"
    monkeypatch.setattr(huggingface_hub.constants, "ENDPOINT", address)
    monkeypatch.setattr(huggingface_hub.constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    yield paths
    server.shutdown()


def test_a_model_is_fetched_once_at_its_revision(asked):
    fractions = []
    assert hub.fetch(MODEL, "a", fractions.append).read_bytes() == WEIGHTS
    assert fractions[-1] == 1
    assert set(asked) == {f"/{MODEL}/resolve/{hub.REVISIONS[MODEL]}/a"}
    asked.clear()
    hub.fetch(MODEL, "a")
    assert not asked


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("quality", ["fast", "balanced", "best"])
def test_every_default_model_is_pinned(quality, language):
    assert engine_for(SpeechSettings(quality=quality)).model_name(language) in hub.REVISIONS


def test_a_stopped_download_holds_up_no_other(asked):
    def stop(_):
        raise CancelledError

    with ThreadPoolExecutor(1) as other:
        with pytest.raises(CancelledError):
            other.submit(hub.fetch, MODEL, "a", stop).result()
        lock = tqdm.get_lock().locks[-1]
        assert lock.acquire(blocking=False)
        lock.release()
        assert hub.fetch(MODEL, "a").read_bytes() == WEIGHTS


def test_a_failed_build_does_not_stop_later_work(asked, tmp_path):
    with pytest.raises(ZeroDivisionError), open_workspace(tmp_path, SpeechSettings(), None) as workspace:
        workspace.each(lambda number: 1 / number, [0])
    assert hub.fetch(MODEL, "a").read_bytes() == WEIGHTS


def test_waiting_for_another_builds_download_can_be_stopped(tmp_path, monkeypatch):
    monkeypatch.setenv("SITEGEN_MODELS", str(tmp_path))
    monkeypatch.setattr(watchdog, "stopping", threading.Event())

    def download(_):
        with ThreadPoolExecutor(1) as other, pytest.raises(CancelledError):
            waiting = other.submit(kept_model, "m", download)
            threading.Timer(0.2, watchdog.stopping.set).start()
            waiting.result()

    assert kept_model("m", download).is_dir()
