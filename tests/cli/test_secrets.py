"""After any sequence of removals, renames, copies and cache deletions, nothing removed is published.

Each scene of a lecture has its own words (on the slide, in two caption tracks, as a chapter's title) and its
own tone. Removals are written in the page's whole seconds, and scenes change between them.
SITEGEN_SEEDS="3 4 5" tries other sequences.
"""

import io
import os
import random
import shutil
import subprocess
import tarfile
import zlib
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import accumulate

import av
import cv2
import numpy as np
import pypdfium2
import pytesseract
import pytest

from sitegen.build import surveying
from sitegen.cli.main import run
from sitegen.export.webvtt import captions_vtt
from sitegen.model import Cue
from tests.courses import contents
from tests.media.test_encode import heard
from tests.recordings import ffmpeg
from tests.slides import decks

STOPPED = 2  # The exit status when the author must say what they mean.
WORDS = [
    "walrus giraffe kumquat bassoon", "narwhal paprika sextant origami", "platypus saffron kayak gondola",
    "ocelot nutmeg zeppelin trombone", "wombat oregano catapult ukulele",
]  # fmt: skip
EDGES = list(accumulate([6.4, 6.2, 6.0, 6.2, 5.8], initial=0))


@dataclass(frozen=True)
class Scene:
    start: float
    end: float
    tone: int
    shown: str
    said: str
    translated: str
    title: str

    @property
    def page(self):
        lines = (f"All about the {self.shown}", f"Every {self.shown} is different")
        return decks.page(self.shown.title(), *lines, top=140 + self.tone // 10)

    def secrets(self, field):
        speech = {self.said, self.translated, self.title, self.tone}
        return {"hide": {self.shown}, "mute": speech}.get(field, {self.shown, *speech})


SCENES = [Scene(*EDGES[n : n + 2], 400 + 300 * n, *words.split()) for n, words in enumerate(WORDS)]
EVERYTHING = {secret for scene in SCENES for secret in scene.secrets("cut")}


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("original")
    film = decks.film(folder / "film.mp4", [(decks.drawn(s.page), s.end - s.start) for s in SCENES], rate=5)
    tones = "+".join(f"between(t,{s.start + 0.1},{int(s.end) - 0.1})*sin({s.tone}*2*PI*t)/3" for s in SCENES)
    sound = ("-f", "lavfi", "-i", f"aevalsrc='{tones}':s=16000:d={EDGES[-1]}")
    ffmpeg("-i", film, *sound, "-c:v", "copy", folder / "a.mp4")
    film.unlink()
    # A caption comes up early and stays late, so each one crosses an edge, with its secret at the far end.
    for language, text in (
        ("en", "Here is a {0.said} for the {0.title}."),
        ("de", "Das ist {0.translated}."),
    ):
        cues = [Cue(s.start, s.end + 1, text.format(s)) for s in SCENES]
        (folder / f"a.{language}.vtt").write_text(captions_vtt(cues))
    (folder / "a.chapters.txt").write_text("\n".join(f"0:{int(s.start):02} The {s.title}" for s in SCENES))
    (folder / "a.pdf").write_bytes(decks.pdf([scene.page for scene in SCENES]))
    (folder / "other.vtt").write_text(captions_vtt([Cue(0, 5, "Another lecture.")]))
    (folder / "other.md").write_text("")
    settings = 'language = "en"\ndownload_deck = true\npublish.remote = "../remote.git"'
    (folder / "sitegen.toml").write_text(settings)
    return folder


READ = []  # Pictures that were read, and their text.


def read(picture):
    small = cv2.resize(picture, (192, 108), interpolation=cv2.INTER_AREA)
    for known, text in READ:
        if cv2.absdiff(known, small).max() < 20:
            return text
    READ.append((small, pytesseract.image_to_string(picture)))
    return READ[-1][1]


def tones_in(data):
    samples = heard(io.BytesIO(data), ignore_editlist="1")
    spectra = np.abs(np.fft.rfft(samples[: len(samples) // 800 * 800].reshape(-1, 800) * np.hanning(800)))
    return {scene.tone for scene in SCENES if spectra[:, scene.tone // 20].max() > 5}


@cache
def secrets_in(ending, data):
    """By the sense that finds them."""
    texts, pictures, tones = [data], [], set()
    with suppress(zlib.error):
        texts.append(zlib.decompress(data))
    if ending in ("mp4", "m4a"):
        tones = tones_in(data)
        with av.open(io.BytesIO(data), options={"ignore_editlist": "1"}) as container:
            for stream in container.streams.video:
                pictures += [frame.to_ndarray(format="gray") for frame in container.decode(stream)]
    elif ending in ("webp", "jpg", "png"):
        pictures = [cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_GRAYSCALE)]
    elif ending == "pdf":
        for page in pypdfium2.PdfDocument(data):
            texts.append(page.get_textpage().get_text_range().encode())
            pictures.append(cv2.cvtColor(page.render().to_numpy(), cv2.COLOR_BGR2GRAY))
    seen = "frames" if ending == "mp4" else "pictures"
    found = {"text": b" ".join(texts).decode(errors="replace"), seen: " ".join(map(read, pictures))}
    words = " ".join(WORDS).split()
    return {(sense, w) for sense, text in found.items() for w in words if w in text.lower()} | {
        ("sound", tone) for tone in tones
    }


def findings(files):
    return {
        (name, *found) for name, data in files.items() for found in secrets_in(name.rpartition(".")[2], data)
    }


class Author:
    """Changes a course, and knows what must be gone. A change that may stop the build returns its undoing."""

    def __init__(self, original, folder, seed):
        self.course = shutil.copytree(original, folder / "course")
        self.remote = folder / "remote.git"
        subprocess.run(["git", "init", "--quiet", "--bare", self.remote], check=True)
        self.chance, self.stem, self.fields, self.removed = random.Random(seed), "a", {}, set()

    def file(self, ending):
        return self.course / f"{self.stem}{ending}"

    def write(self, field, value, secrets):
        self.fields[field] = value
        self.removed |= secrets
        lines = [f"{name}: {text}" for name, text in self.fields.items()]
        self.file(".md").write_text("\n".join(["---", *lines, "---"]))

    def remove(self, field):
        scene = self.chance.choice(SCENES[1:3] if field == "cut" else SCENES)
        ranges = [*self.fields.get(field, "").split(), f"0:{int(scene.start):02}-0:{int(scene.end):02}"]
        self.write(field, ", ".join(each.strip(",") for each in ranges), scene.secrets(field))

    def cut(self):
        self.remove("cut")

    def hide(self):
        self.remove("hide")

    def mute(self):
        self.remove("mute")

    def start(self):
        self.write("start", int(SCENES[0].end), SCENES[0].secrets("cut"))

    def end(self):
        self.write("end", int(SCENES[-1].start), SCENES[-1].secrets("cut"))

    def withhold(self):
        self.write("draft", "true", EVERYTHING)

    def rename(self):
        for path in self.course.glob(f"{self.stem}.*"):
            path.rename(path.with_name(f"week {path.name}"))
        self.stem = f"week {self.stem}"

    def rename_the_video(self):
        moved = self.file(".mp4").rename(self.course / "final.mp4")
        return lambda: moved.rename(self.file(".mp4"))

    def copy(self):
        name = self.chance.choice([f"{self.stem} (1).mp4", "@eaDir/film.mp4", "backup/old.mp4"])
        (self.course / name).parent.mkdir(exist_ok=True)
        shutil.copy(self.file(".mp4"), self.course / name)

    def copy_the_sound(self):
        ffmpeg("-i", self.file(".mp4"), "-vn", "-b:a", "40k", self.course / "podcast.m4a")

    def delete_the_cache(self):
        shutil.rmtree(self.course / ".sitegen")

    def damage(self):
        """The lecture fails, and may keep its page."""
        data = self.file(".mp4").read_bytes()
        self.file(".mp4").write_bytes(b"")
        self.chance.choice([self.hide, self.mute, self.cut])()
        return lambda: self.file(".mp4").write_bytes(data)

    def branch(self):
        archive = subprocess.check_output(["git", "-C", self.remote, "archive", "gh-pages"])
        assert subprocess.check_output(["git", "-C", self.remote, "rev-list", "--count", "--all"]) == b"1\n"
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            return {
                f"gh-pages/{each.name}": files.extractfile(each).read() for each in files if each.isfile()
            }

    def changes(self):
        """Every change once, in any order, but for withholding, which leaves little to test."""
        order = [self.cut, self.hide, self.mute, self.start, self.end, self.damage, self.rename]
        order += [self.rename_the_video, self.copy, self.copy_the_sound, self.delete_the_cache]
        self.chance.shuffle(order)
        order.insert(self.chance.randrange(-3, 0), self.withhold)
        return order

    def deploy(self):
        return run(["deploy", str(self.course), "--yes", "--accept", "all"])

    def site(self):
        return contents(self.course / "site")

    def leaks(self, files):
        return {(name, sense, secret) for name, sense, secret in findings(files) if secret in self.removed}


@pytest.mark.usefixtures("sitegen")
@pytest.mark.parametrize("seed", os.environ.get("SITEGEN_SEEDS", "2").split())
def test_nothing_removed_is_published(original, tmp_path, seed):
    author = Author(original, tmp_path, int(seed))
    assert author.deploy() == 0
    done = []
    for change in author.changes():
        done.append(change.__name__)
        if undo := change():
            before = author.site()
            if author.deploy() == STOPPED:
                assert author.site() == before, done
            else:
                assert not author.leaks(author.site()), done
            undo()
        assert author.deploy() == 0, done
        published = author.site() | author.branch()
        assert not author.leaks(published), done
        left = {each for scene in SCENES for each in (scene.shown, scene.tone)} - author.removed
        assert left <= {secret for _, sense, secret in findings(published) if sense in ("frames", "sound")}, (
            done
        )


@pytest.mark.usefixtures("sitegen")
def test_every_sense_finds_its_secrets_down_to_a_single_frame(original, tmp_path, monkeypatch):
    author = Author(original, tmp_path, 0)
    assert author.deploy() == 0
    for files in (author.site(), author.branch()):
        assert {(sense, secret) for _, sense, secret in findings(files)} == {
            *(("text", word) for word in " ".join(WORDS).split()),
            *((sense, scene.shown) for scene in SCENES for sense in ("frames", "pictures")),
            *(("sound", scene.tone) for scene in SCENES),
        }
    monkeypatch.setattr(surveying, "without_slivers", lambda _, spans, __: spans)
    author.write("cut", "0:06-0:12.5", SCENES[1].secrets("cut"))
    assert author.deploy() == 0
    assert author.leaks(author.branch()) == {("gh-pages/lectures/a/video.mp4", "frames", SCENES[1].shown)}
