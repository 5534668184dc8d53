"""How an output folder is known, and where its media goes when that is hosted elsewhere."""

from pathlib import Path

MANIFEST = ".sitegen-files.json"


def is_output(folder: Path) -> bool:
    return (folder / MANIFEST).exists()


def uploads_folder(output: Path) -> Path:
    return output.with_name(f"{output.name}-media")
