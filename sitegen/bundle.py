"""Where the templates, themes and default settings are: in the wheel, or in the checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
BUNDLE = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent
