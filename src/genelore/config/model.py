"""The whole config, and reading it."""

from pathlib import Path
from typing import Any, Self

import yaml
from pydantic import Field, ValidationError, model_validator

from genelore.config.common import Strict, check_distinct_folders
from genelore.config.disease import DiseaseStudy
from genelore.config.function import FunctionStudy
from genelore.errors import InputError
from genelore.pipeline_files import PIPELINE

EXAMPLE = PIPELINE / "config" / "config.yaml"


class Config(Strict):
    """A run: any number of function and disease studies."""

    seed: int = 0
    """Every random choice derives from it."""
    terms_per_job: int = Field(32, ge=1)
    """How many per-term classifiers one job trains. Scores do not depend on it."""
    function: dict[str, FunctionStudy] = {}
    """Function studies by name."""
    disease: dict[str, DiseaseStudy] = {}
    """Disease studies by name."""

    @model_validator(mode="after")
    def _has_studies(self) -> Self:
        if not self.function and not self.disease:
            raise ValueError("there is no study. Add one under 'function' or 'disease'.")
        check_distinct_folders(self.function)
        check_distinct_folders(self.disease)
        return self


def parse_config(settings: Any, path: Path) -> Config:
    """Check the settings read from `path`, whose folder relative paths start at."""
    context: dict[str, Any] = {"folder": path.absolute().parent}
    try:
        return Config.model_validate(settings, context=context)
    except ValidationError as error:
        problems = error.errors()
        # A key that takes several kinds of value fails once for each. The last, a file, is the likeliest meant.
        problem = problems[-1] if any(map(_names_a_type, problems[0]["loc"])) else problems[0]
        keys = ".".join(str(key) for key in problem["loc"] if not _names_a_type(key))
        cause = problem["msg"].removeprefix("Value error, ")
        raise InputError(f"{keys}: {cause}" if keys else cause, path) from None


def _names_a_type(key: int | str) -> bool:
    """Among the keys that lead to an error, pydantic puts the member of a union that it tried, such as `list[str]`."""
    return "[" in str(key)


class _UniqueKeyLoader(yaml.SafeLoader):
    """YAML lets a repeated key replace the first, which would silently drop a study or a feature."""

    def compose_mapping_node(self, anchor: Any) -> yaml.MappingNode:
        node = super().compose_mapping_node(anchor)
        seen = set()
        for key, _ in node.value:
            if (text := str(key.value)) in seen and text != "<<":
                raise yaml.MarkedYAMLError(problem=f"'{text}' is given twice", problem_mark=key.start_mark)
            seen.add(text)
        return node


def read_settings(path: Path) -> dict[str, Any]:
    try:
        settings = yaml.load(path.read_bytes(), _UniqueKeyLoader)
    except OSError as error:
        raise InputError(f"cannot read the config ({error.strerror})", path) from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        raise InputError(f"this is not valid YAML: {error.problem}", path, line) from None
    except yaml.YAMLError:
        raise InputError("this is not YAML text. Save it as UTF-8.", path) from None
    if not isinstance(settings, dict):
        raise InputError("a config is a set of 'key: value' lines. `genelore init` writes one.", path)
    return settings


def load_config(path: Path | str) -> Config:
    """Read and check a YAML config. Its `function` and `disease` hold the studies by name, with all defaults."""
    return parse_config(read_settings(Path(path)), Path(path))


def default_config_path() -> Path:
    return Path("config.yaml") if Path("config.yaml").is_file() else EXAMPLE
