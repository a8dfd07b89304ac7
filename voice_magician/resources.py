"""Where the data files lie: inside the package in a wheel, beside it in a checkout."""

from pathlib import Path

PACKAGE = Path(__file__).parent
_ROOT = PACKAGE if (PACKAGE / "grammars").is_dir() else PACKAGE.parent

GRAMMARS = _ROOT / "grammars"
MODEL_CATALOGUE = _ROOT / "models" / "models.toml"
