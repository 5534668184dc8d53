"""Which of a folder's files make up each lecture."""

from collections import Counter
from dataclasses import dataclass, field

from sitegen.course.names import recording_name
from sitegen.course.walk import VIDEO, File, Folder
from sitegen.text.files import name_key
from sitegen.text.language import language_code

# What captioning services put between a recording's name and the ending, most trusted first.
_CAPTION_LABELS = ("captions", "subtitles", "transcript", "cc", "auto", "orig")


@dataclass
class Group:
    recordings: list[File] = field(default_factory=list)
    side_files: list[File] = field(default_factory=list)
    nameless: bool = False
    adopted: list[File] = field(default_factory=list)  # The side files that do not have its name.
    skipped: bool = False  # Its recording is excluded, so its side files are too.

    def of_kind(self, kind: str) -> list[File]:
        """Best first."""
        files = [file for file in self.side_files if file.kind == kind]
        return sorted(files, key=lambda file: (_label_rank(file), file.rank, len(file.stem)))


def _label_rank(file: File) -> int:
    labels = name_key(file.stem).split(".")[1:]
    return max((rank for rank, label in enumerate(_CAPTION_LABELS, 1) if label in labels), default=0)


def caption_stems(file: File) -> list[tuple[str, str]]:
    """The names a caption file may belong to, longest first, each with the language it then declares."""
    readings = [(file.stem, "")]
    while "." in readings[-1][0]:
        stem, _, label = readings[-1][0].rpartition(".")
        if label.lower() in _CAPTION_LABELS:
            readings.append((stem, readings[-1][1]))
            continue
        try:
            readings.append((stem, language_code(label.removesuffix("-orig"))))
        except ValueError:
            break
    return readings


def _is_video(file: File) -> bool:
    return file.rank < len(VIDEO)


def group_folder(folder: Folder, captions_alone: bool, warnings: list[str]) -> tuple[list[Group], list[File]]:
    """The folder's lectures, and the side files that match none of them."""
    recordings = [file for file in folder.files if file.kind == "recording"]
    neighbours = frozenset(name_key(file.stem) for file in recordings)
    groups: dict[str, Group] = {}

    # Where the disk tells "Heaps.mp4" from "heaps.mp4", so must we.
    counts = Counter(name_key(file.path.name) for file in recordings)
    exact = {file.stem for file in recordings if counts[name_key(file.path.name)] > 1}

    def key(stem: str) -> str:
        return stem if stem in exact else recording_name(stem, neighbours).lecture

    for file in recordings:
        nameless = recording_name(file.stem, neighbours).nameless
        groups.setdefault(key(file.stem), Group(nameless=nameless)).recordings.append(file)
    for file in folder.skipped:
        if file.kind == "recording":
            group = groups.setdefault(key(file.stem.lstrip("_.")), Group(skipped=True))
            # The sound of a skipped video goes with it. "._" files are macOS's notes about the file.
            if (
                _is_video(file)
                and not file.stem.startswith("._")
                and not any(map(_is_video, group.recordings))
            ):
                group.skipped = True
                warnings += [
                    f"{twin.path}: skipped, as its video {file.path.name} is." for twin in group.recordings
                ]
    # "Heaps.mp4.srt" names its recording in full.
    whole_names = {key(file.path.name): key(file.stem) for file in recordings}

    with_notes = {key(file.stem) for file in folder.files if file.kind == "notes"}
    unmatched = []
    for file in sorted(folder.files, key=lambda file: file.kind != "captions"):
        if file.kind == "recording":
            continue
        stems = [stem for stem, _ in caption_stems(file)] if file.kind == "captions" else [file.stem]
        keys = [whole_names.get(key(stem), key(stem)) for stem in stems]
        match = next((k for k in keys if k in groups), None)
        if match is None and file.kind == "captions":
            match = next((k for k in keys if k in with_notes), keys[-1] if captions_alone else None)
        if match is None:
            unmatched.append(file)
        else:
            groups.setdefault(match, Group()).side_files.append(file)
    return [group for group in groups.values() if not group.skipped], unmatched
