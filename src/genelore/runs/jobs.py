"""The frame around one step of a run: its log, and one clear line for an error that the user can mend."""

import logging
import resource
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from genelore.errors import InputError

ERROR_PREFIX = "genelore: error: "


@contextmanager
def logged(log_path: Path | str) -> Iterator[None]:
    logging.basicConfig(filename=log_path, filemode="w", level=logging.INFO, format="%(message)s")
    logging.captureWarnings(True)
    try:
        yield
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        logging.info("Took %.1f CPU seconds and %.2f GB.", time.process_time(), peak / 1e9)
    except (InputError, OSError) as error:
        logging.error("%s%s", ERROR_PREFIX, error)
        print(f"{ERROR_PREFIX}{error}", file=sys.stderr)
        raise SystemExit(2) from None
    except Exception:
        logging.exception("This is a fault in genelore, not in the input.")
        raise


def errors_since(log_folder: Path, start: float) -> list[str]:
    """The distinct error messages in logs written after `start`."""
    texts = (log.read_text() for log in sorted(log_folder.rglob("*.log")) if log.stat().st_mtime >= start)
    return list(
        dict.fromkeys(text[text.index(ERROR_PREFIX) :].strip() for text in texts if ERROR_PREFIX in text)
    )
