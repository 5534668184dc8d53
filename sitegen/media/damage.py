"""Telling from a file's bytes that it is not a whole recording, which FFmpeg often would not mention."""

import re
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from sitegen.errors import LectureError

_PLAYLIST = re.compile(
    rb"#EXTM3U|ffconcat|file\s+['/\w]|\[(playlist|reference|InternetShortcut)\]|(https?|rtsp|mms)://"
    rb"|(<\?.*?\?>\s*)*<(asx|mpd|smil|playlist)\b",
    re.IGNORECASE,
)
_WEB_PAGE = re.compile(rb"<(!doctype html|html)", re.IGNORECASE)

_MP4_OPENINGS = (b"ftyp", b"moov", b"mdat", b"wide", b"free")
_MATROSKA, _MATROSKA_SEGMENT = bytes.fromhex("1a45dfa3"), bytes.fromhex("18538067")
_OGG_PAGE = b"OggS\0"
# An MP3 frame's kbit/s by the code in its header, at sample rates from 32 kHz and below.
_MP3_RATES = (
    (0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 0),
    (0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160, 0),
)
_ASF, _ASF_PROPERTIES = bytes.fromhex("3026b2758e66cf11"), bytes.fromhex("a1dcab8c47a9cf118ee400c00c205365")


def cut_off(path: Path) -> LectureError:
    return LectureError(
        f"{path}: cut off, or still being copied. Wait for the copy to finish, or copy it again; "
        "if this is all there is, export it again from a player or editor."
    )


def check_whole(path: Path) -> None:
    size = path.stat().st_size
    if not size:
        raise LectureError(f"{path}: the file is empty. Wait for the copy to finish, or copy it again.")
    with path.open("rb") as file:
        head = file.read(1 << 16)
        text = head[:1024].removeprefix(b"\xef\xbb\xbf").lstrip()
        if text.startswith(b"version https://git-lfs"):
            raise LectureError(f"{path}: a Git LFS pointer, not the recording. Run `git lfs pull`.")
        if _PLAYLIST.match(text):
            raise LectureError(
                f"{path}: a playlist or link, not a recording. Put the recording itself in its place."
            )
        if _WEB_PAGE.match(text):
            raise LectureError(f"{path}: a web page, not a recording. Sign in and download it again.")
        if not any(head) or _is_short(file, head, size):
            raise cut_off(path)


def ends_in_zeros(path: Path) -> bool:
    """Windows and download managers give a file its full size at once, then fill it in."""
    size = path.stat().st_size
    with path.open("rb") as file:
        file.seek(max(0, size - min(max(size // 4, 1 << 12), 1 << 16)))
        return not any(file.read())


def states_its_length(path: Path, first_packet: int) -> bool:
    """Whether an MP3 opens with the frame in which encoders record its length."""
    with path.open("rb") as file:
        start = file.seek(max(0, first_packet - 1500))
        return bool(re.search(rb"\0(Xing|Info)\0\0\0|\0VBRI", file.read(first_packet - start)))


def is_partial_mp3_frame(frame: bytes, seconds: float) -> bool:
    if len(frame) < 4 or frame[0] != 0xFF or frame[1] & 0xE6 != 0xE2:
        return False
    return len(frame) < int(_MP3_RATES[not frame[1] & 8][frame[2] >> 4] * 125 * seconds) - 1


def ends_inside_transport_frame(path: Path) -> bool:
    """The packet that ends a frame is nearly always stuffed to its length."""
    with path.open("rb") as file:
        if not (length := _transport_packet(file.read(2048))):
            return False
        file.seek(max(0, path.stat().st_size - 256 * length))
        tail = file.read()
    packets = (tail[end - 188 : end] for end in range(len(tail), 0, -length))
    # Without the tables, which are filled out with ones, and the empty packets.
    media = (p for p in packets if not p.endswith(b"\xff" * 4) and int.from_bytes(p[1:3]) & 0x1FFF != 0x1FFF)
    return any(not packet[3] & 0x20 for packet in islice(media, 1))


def _is_short(file: BinaryIO, head: bytes, size: int) -> bool:
    """Whether the container's own structure promises more than the file holds."""
    if head[4:8] in _MP4_OPENINGS:
        return _mp4_is_short(file, size)
    if head.startswith(b"RIFF"):
        return _riff_is_short(file, size)
    if head.startswith(_MATROSKA) and (segment := head.find(_MATROSKA_SEGMENT)) > 0:
        return _matroska_is_short(file, segment, size)
    if head.startswith(_OGG_PAGE):
        return _ogg_is_short(file, size)
    if head.startswith(_ASF) and (properties := head.find(_ASF_PROPERTIES)) > 0:
        return int.from_bytes(head[properties + 40 : properties + 48], "little") > size
    return size % (_transport_packet(head) or 1) > 0


def _transport_packet(head: bytes) -> int:
    """A packet's length in MPEG-TS, or in AVCHD, which puts four bytes before each; else zero."""
    return next((length for length in (188, 192) if head[length - 188 :: length][:8] == b"G" * 8), 0)


def _mp4_is_short(file: BinaryIO, size: int) -> bool:
    position, indexed = 0, False
    while position + 8 <= size:
        file.seek(position)
        header = file.read(16)
        length, kind = int.from_bytes(header[:4]), header[4:8]
        if length == 1:
            length = int.from_bytes(header[8:])
        # Phones append data of their own, so only the boxes that matter must be whole.
        if position + length > size and kind in (b"moov", b"moof", b"mdat"):
            return True
        indexed |= kind == b"moov"
        if length < 8:
            break
        position += length
    return not indexed


def _riff_is_short(file: BinaryIO, size: int) -> bool:
    # A long AVI is a run of RIFF chunks.
    position = file.seek(0)
    while (header := file.read(8)).startswith(b"RIFF"):
        length = int.from_bytes(header[4:], "little")
        # Recorders that cannot go back to write the length leave about 2 or 4 GiB there.
        if abs(length - 2**31) < 8192 or length > 2**32 - 8192:
            return False
        # Some count the chunk's own header too.
        if position + length > size:
            return True
        position = file.seek(position + 8 + length + length % 2)
    return False


def _matroska_is_short(file: BinaryIO, position: int, size: int) -> bool:
    # A live recording cannot say how long it or its clusters are, but each block inside them does.
    while position < size:
        file.seek(position)
        header = file.read(12)
        named = 9 - header[0].bit_length()
        width = 9 - int.from_bytes(header[named : named + 1]).bit_length()
        if named > 4 or width > 8:
            return False
        unknown = (1 << 7 * width) - 1
        length = int.from_bytes(header[named : named + width]) & unknown
        position += named + width + (0 if length == unknown else length)
        if length != unknown and header.startswith(_MATROSKA_SEGMENT):
            break
    return position > size


def _ogg_is_short(file: BinaryIO, size: int) -> bool:
    # Many recorders never mark the last page as such, so only a page that is not whole counts.
    file.seek(max(0, size - (1 << 16)))
    _, found, page = file.read().rpartition(_OGG_PAGE)
    segments = int.from_bytes(page[21:22])
    return bool(found) and len(page) < 22 + segments + sum(page[22 : 22 + segments])
