"""Making small recordings for tests."""

import subprocess

from sitegen.digests import digest_bytes
from sitegen.media.probe import probe
from sitegen.model import Recording


def ffmpeg(*arguments):
    subprocess.run(["ffmpeg", "-nostdin", "-y", "-v", "error", *map(str, arguments)], check=True)


def recording(path):
    return Recording(path, digest_bytes(path.read_bytes()), probe(path))
