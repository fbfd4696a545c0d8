"""Where the Snakefile and the files that ship with it are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
LIBRARY = _PACKAGE.parent
# A wheel carries the workflow inside the package; a checkout has it at the top.
PIPELINE = _PACKAGE / "pipeline" if (_PACKAGE / "pipeline").is_dir() else _PACKAGE.parents[1]
