import http.client
import re
import signal
import subprocess
import time
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import pytest

from tests.courses import COMMAND, slugs


def get(address, path, **headers):
    connection = http.client.HTTPConnection(urlsplit(address).netloc, timeout=10)
    connection.request("GET", path, headers=headers)
    response = connection.getresponse()
    return response.status, response.read()


@pytest.fixture
def address(tmp_path, serve_folder):
    (tmp_path / "site/a").mkdir(parents=True)
    (tmp_path / "site/a/index.html").write_text("0123456789")
    (tmp_path / "site/.record").write_text("secret")
    (tmp_path / "secret").write_text("secret")
    (tmp_path / "site/link").symlink_to(tmp_path / "secret")
    return serve_folder(tmp_path / "site")


def test_ranges_and_folders(address):
    assert get(address, "/a/", Range="bytes=2-4") == (206, b"234")
    assert get(address, "/a")[0] == 302


@pytest.mark.parametrize("path", ["/../secret", "/%2e%2e/secret", "/link", "/.record", "/", "/a/%00"])
def test_only_the_site_is_given_out(address, path):
    assert get(address, path)[0] == 404


def test_a_video_that_is_being_streamed_can_be_replaced(address, tmp_path):
    video, size = tmp_path / "site/a.mp4", 50_000_000
    video.write_bytes(b"a" * size)
    connection = http.client.HTTPConnection(urlsplit(address).netloc, timeout=10)
    connection.request("GET", "/a.mp4")
    paused = connection.getresponse()
    time.sleep(0.3)
    assert str(video) not in [file.path for file in psutil.Process().open_files()]
    (tmp_path / "new").write_bytes(b"b" * size)
    (tmp_path / "new").replace(video)
    with pytest.raises(http.client.IncompleteRead) as cut:
        paused.read()
    assert set(cut.value.partial) == set(b"a")
    assert get(address, "/a.mp4", Range="bytes=-2") == (206, b"bb")


def test_another_host_name_is_refused(address):
    assert get(address, "/a/", Host="other.example")[0] == 400


def test_it_shows_lectures_early_and_rebuilds_only_on_the_authors_changes(course):
    command = [*COMMAND, "serve", course, "--port", "0", "--jobs", "1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server:

        def read_until(phrase):
            said = ""
            while phrase not in said:
                line = server.stdout.readline()
                assert line, said
                said += line
            return said

        try:
            served = re.search(r"http://\S+", read_until("Serving"))[0]
            read_until("Ready to view: A")
            assert get(served, "/lectures/a/")[0] == 200
            read_until("Watching")
            (course / "b.md").write_text("---\ntitel: Renamed\n---")
            assert "Did you mean `title`" in read_until("Watching")
            (course / "b.md").write_text("---\ntitle: Renamed\n---")
            assert "Built 2 lectures" in read_until("Watching")
            assert b"Renamed" in get(served, "/")[1]
            with pytest.raises(subprocess.TimeoutExpired):
                server.wait(1.5)
        finally:
            server.send_signal(signal.SIGINT)
        assert "Found" not in server.stdout.read()


def test_a_file_that_is_busy_for_a_moment_is_still_replaced(sitegen, course, monkeypatch):
    replace, refusals = Path.replace, [PermissionError()] * 2

    def as_on_windows(source, target):
        if refusals and target.name == "index.html":
            raise refusals.pop()
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    sitegen("build", course)
    assert not refusals
    assert slugs(course) == ["a", "b"]
