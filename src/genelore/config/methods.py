"""The description of a study's methods and their options."""

import inspect
from collections.abc import Collection, Mapping
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError, model_validator

from genelore.config.common import check_distinct_folders, unknown
from genelore.traits import Traits

SET_BY_THE_WORKFLOW = {"hierarchy", "random_state", "n_jobs"}


class Method(BaseModel):
    """A method's name, or `{name: ..., method: ..., option: value}` for a variant."""

    model_config = ConfigDict(extra="allow", coerce_numbers_to_str=True, use_attribute_docstrings=True)

    name: str = Field(min_length=1)
    """What the results call it."""
    method: str
    """The method that it runs."""

    @model_validator(mode="before")
    @classmethod
    def _spell_out(cls, given: Any) -> Any:
        given = given if isinstance(given, dict) else {"name": given}
        return {"name": given.get("method"), "method": given.get("name")} | given

    @property
    def options(self) -> dict[str, Any]:
        return dict(self.model_extra or {})


def check_methods(methods: list[Method], registry: Mapping[str, Traits]) -> list[Method]:
    """Check names and options against a registry."""
    check_distinct_folders([method.name for method in methods])
    for method in methods:
        if method.method not in registry:
            raise unknown("method", method.method, registry)
        if method.name in registry and method.name != method.method:
            raise ValueError(f"'{method.name}' is another method's name. Give this variant its own.")
        if method.options:  # Only then is the learner worth importing.
            _check_options(method, registry[method.method].learner_class())
    return methods


def _check_options(method: Method, learner: type) -> None:
    parameters = inspect.signature(learner, eval_str=True).parameters
    allowed = [name for name in parameters if name not in SET_BY_THE_WORKFLOW]
    for option, value in method.options.items():
        if option not in allowed:
            raise unknown(f"option of {method.method}", option, allowed)
        try:
            setattr(method, option, TypeAdapter(parameters[option].annotation).validate_python(value))
        except ValidationError as error:
            raise ValueError(f"{method.name}.{option}: {error.errors()[0]['msg']}") from None


def with_baselines(
    methods: list[Method], registry: Mapping[str, Traits], offered: Collection[str]
) -> list[Method]:
    """Refuse a method that needs more than the study has `offered`, and add the baselines that do not."""
    for method in methods:
        if lacking := registry[method.method].lacks(offered):
            raise ValueError(f"{method.method} needs {' and '.join(lacking)}")
    named = {method.name for method in methods}
    added = [
        Method(name=name, method=name)
        for name, traits in registry.items()
        if traits.baseline and not traits.only_on_request and not traits.lacks(offered) and name not in named
    ]
    return methods + added
