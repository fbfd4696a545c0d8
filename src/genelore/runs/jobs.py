"""The frame around one step of a run: its log, and one clear line for an error that the user can mend."""

import logging
import resource
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from genelore.errors import InputError

ERROR_PREFIX = "genelore: error: "
BYTES_IN_RSS_UNIT = 1 if sys.platform == "darwin" else 1024
MEMORY_CURE = (
    "Run it again with `--cores 1` or on a machine with more memory, or give the study fewer features. "
    "Finished steps are kept."
)


def message_of(error: Exception) -> str:
    cause = f"memory ran out. {MEMORY_CURE}" if isinstance(error, MemoryError) else error
    return f"{ERROR_PREFIX}{cause}"


@contextmanager
def logged(log_path: Path | str) -> Iterator[None]:
    logging.basicConfig(filename=log_path, filemode="w", level=logging.INFO, format="%(message)s")
    logging.captureWarnings(True)
    try:
        yield
        for who, opening in ((resource.RUSAGE_SELF, "Took"), (resource.RUSAGE_CHILDREN, "Its programs took")):
            usage = resource.getrusage(who)
            seconds, peak = usage.ru_utime + usage.ru_stime, usage.ru_maxrss * BYTES_IN_RSS_UNIT
            if who == resource.RUSAGE_SELF or seconds >= 1:
                logging.info("%s %.1f CPU seconds and %.2f GB.", opening, seconds, peak / 1e9)
    except (InputError, OSError, MemoryError) as error:
        logging.error("%s", message_of(error))
        print(message_of(error), file=sys.stderr)
        raise SystemExit(2) from None
    except Exception:
        logging.exception("This is a fault in genelore, not in the input.")
        raise


def error_in(text: str) -> str | None:
    """The message at the end of a log or of a Snakemake error, less the traceback that Snakemake adds."""
    _, prefix, message = text.partition(ERROR_PREFIX)
    return prefix + message.partition('\n  File "')[0].strip() if prefix else None
