"""Gene function prediction and disease gene ranking.

The public names are imported on first use, so that the command starts without NumPy or scikit-learn.
"""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from genelore.config.model import load_config
    from genelore.disease.ensemble import Ensemble as DiseaseEnsemble
    from genelore.errors import InputError
    from genelore.function.ensemble.learner import Ensemble as FunctionEnsemble
    from genelore.ontology.hierarchy import Hierarchy
    from genelore.report.results import load_results

__all__ = ["DiseaseEnsemble", "FunctionEnsemble", "Hierarchy", "InputError", "load_config", "load_results"]

_HOMES = {
    "DiseaseEnsemble": "genelore.disease.ensemble:Ensemble",
    "FunctionEnsemble": "genelore.function.ensemble.learner:Ensemble",
    "Hierarchy": "genelore.ontology.hierarchy:Hierarchy",
    "InputError": "genelore.errors:InputError",
    "load_config": "genelore.config.model:load_config",
    "load_results": "genelore.report.results:load_results",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'genelore' has no attribute '{name}'")
    return resolve_name(_HOMES[name])


def __dir__() -> list[str]:
    return __all__
