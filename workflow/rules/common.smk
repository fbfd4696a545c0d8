# The config, and what every stage's rules are written with.

import hashlib
import json
import os
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from snakemake.exceptions import WorkflowError

from genelore.config.common import files_in, folder_name
from genelore.config.model import EXAMPLE, parse_config, read_settings
from genelore.errors import InputError
from genelore.pipeline_files import LIBRARY, PIPELINE
from genelore.runs.code_version import code_version
from genelore.runs.jobs import ERROR_PREFIX
from genelore.runs.layout import LOGS, WORK
from genelore.sources.cache import checksum
from genelore.sources.catalog import catalog, find_source, is_remote

ENVIRONMENT = str(PIPELINE / "envs" / "genelore.yaml")
NPZ_RATIO = 3  # How much `save_arrays` compresses.
os.environ.update(GENELORE_LIBRARY=str(LIBRARY))  # For envs/genelore.post-deploy.sh.


wildcard_constraints:
    study="[^/]+",
    method="[^/]+",
    fold="[^/]+",
    key="[0-9a-f]+",
    genome="[0-9a-f]+",


@contextmanager
def reporting_input_errors():
    """Snakemake prints its own kind of error without a traceback."""
    try:
        yield
    except (InputError, OSError) as error:
        raise WorkflowError(f"{ERROR_PREFIX}{error}") from None


def read_config():
    """The example stands in for a missing config. It is never merged with the user's."""
    with reporting_input_errors():
        files = [Path(file) for file in workflow.configfiles] or [EXAMPLE]
        # Snakemake has merged the user's files already; reading them again finds repeated keys.
        return parse_config([read_settings(file) for file in files][0] | config, files[0])


CONFIG = read_config()
# Snakemake would copy the settings as written, with any keys in their URLs, into each job's script.
config.clear()
checksum_of = cache(checksum)


def key_of(*parts):
    """A folder name for a result that depends on `parts` alone, so that studies can share it."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:12]


def local(reference):
    """The path at which a job reads a file of the config."""
    if not is_remote(reference):
        return str(reference)
    source = find_source(reference)
    return f"{WORK}/downloads/{source.key}/{source.file}"


def contents(files):
    """A parameter that changes with the user's own among `files`, even if their dates do not."""
    return [checksum_of(file) for file in files if not is_remote(file)]


def code(script, *chosen):
    """A parameter that changes with the library code that a script uses, and the entries or modules it picks."""
    return lambda _: code_version(PIPELINE / "scripts" / f"{script}.py", *chosen)


def entries_of(study, registry):
    return [registry[method.method] for method in study.methods]


def scaled(base, per_input_mb=0):
    """A resource (MB of memory, minutes) that grows with the job's input and doubles with each retry."""
    return lambda wildcards, input, attempt: int((base + per_input_mb * size_mb(input)) * 2 ** (attempt - 1))


def size_mb(inputs):
    """About what they hold once loaded. Snakemake's own figure counts a folder as empty."""
    files = [file for path in map(Path, inputs) for file in (path.glob("*") if path.is_dir() else [path])]
    return sum(file.stat().st_size * (NPZ_RATIO if file.suffix == ".npz" else 1) for file in files) / 1e6
