"""Carrying a fitted ensemble over to genes that have only part of its evidence."""

from dataclasses import replace

from sklearn.base import clone

from genelore.errors import InputError
from genelore.features.alignment import positions
from genelore.features.evidence import Block, Evidence
from genelore.function.ensemble.encoders import Encoder, TableEncoder
from genelore.function.ensemble.learner import Ensemble

MIN_RECOGNISED_SHARE = 0.5


def shared_evidence(learner: Ensemble, evidence: Evidence) -> tuple[Evidence, list[str]]:
    """The part of the training evidence that `evidence` has too, and what was left out, in words."""
    blocks, left_out = {}, []
    for name, known in learner.evidence_.blocks.items():
        source, given = learner.sources_[name], evidence.blocks.get(name)
        if given is None:
            left_out.append(f"{name} (not given)")
        elif isinstance(source, TableEncoder):
            blocks[name] = _shared_columns(name, known, given)
            if lacking := len(known.columns) - len(blocks[name].columns):
                left_out.append(f"{lacking} of the {len(known.columns)} columns of {name}")
        elif _is_recognised(source, given, evidence):
            blocks[name] = known
        else:
            left_out.append(f"{name} (most of its genes have no neighbour or domain that the model knows)")
    if not blocks:
        raise InputError(
            f"none of the model's features carry over: {'; '.join(left_out)}. "
            "Spell genes and domains as in the study, or give sequences."
        )
    return replace(learner.evidence_, blocks=blocks), left_out


def refitted(learner: Ensemble, training: Evidence) -> Ensemble:
    """Trained again on less evidence. Treating the rest as missing would leave the scores uncalibrated."""
    return clone(learner).fit(training, learner.labels_, groups=learner.groups_, annotated=learner.annotated_)


def _shared_columns(name: str, known: Block, given: Block) -> Block:
    shared = positions(known.columns, given.columns) >= 0
    if not shared.any():
        raise InputError(
            f"the features {name!r} have none of the model's columns. The model has "
            f"{', '.join(known.columns[:3])}; the file has {', '.join(given.columns[:3])}."
        )
    return replace(known, values=known.values[:, shared], columns=known.columns[shared])


def _is_recognised(source: Encoder, given: Block, evidence: Evidence) -> bool:
    recognised = source.view(given, evidence).present.sum()
    return bool(recognised > 0 and recognised >= MIN_RECOGNISED_SHARE * given.present[evidence.rows].sum())
