"""Our CAFA metrics beside cafaeval's, on the same labels and scores."""

import tempfile
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.speed.measure import CORES, Row, beside, measured
from genelore.evaluation.cafa import THRESHOLDS, cafa_metrics, information_accretion
from genelore.ontology.hierarchy import Hierarchy


def beside_cafaeval(hierarchy: Hierarchy, labels: np.ndarray, scores: np.ndarray) -> Row:
    """For one aspect. Only the evaluation is timed: cafaeval's parsing of its files is not."""
    from cafaeval.evaluation import evaluate_prediction
    from cafaeval.parser import gt_parser, obo_parser, pred_parser

    information = information_accretion(hierarchy, labels)
    with tempfile.TemporaryDirectory() as folder:
        files = _write_inputs(Path(folder), hierarchy, labels, scores, information)
        ontologies = obo_parser(files["obo"], ("is_a",), files["information"], True)
        truth = gt_parser(files["truth"], ontologies)
        predictions = pred_parser(files["scores"], ontologies, truth, "max", None)
    evaluate = partial(evaluate_prediction, predictions, truth, ontologies, THRESHOLDS)
    runs = (measured(partial(evaluate, n_cpu=cores)) for cores in (1, CORES))
    curves, theirs = min(runs, key=lambda run: run[1]["seconds"])
    metrics, ours = measured(lambda: cafa_metrics(labels, scores, information), repeats=5)
    found = {"fmax": curves["f"].max(), "fmax_weighted": curves["f_w"].max(), "smin": curves["s_w"].min()}
    difference = max(abs(metrics[name] - found[name]) for name in found)
    return beside(f"CAFA metrics of {len(labels):,} genes", ours, "cafaeval", theirs, difference=difference)


def _write_inputs(
    folder: Path, hierarchy: Hierarchy, labels: np.ndarray, scores: np.ndarray, information: np.ndarray
) -> dict[str, str]:
    terms = hierarchy.terms
    parents = np.split(terms[hierarchy.parents.indices], hierarchy.parents.indptr[1:-1])
    lines = {
        "obo": (
            f"[Term]\nid: {term}\nname: {term}\nnamespace: aspect\n" + "".join(f"is_a: {p}\n" for p in above)
            for term, above in zip(terms, parents, strict=True)
        ),
        "information": (f"{term}\t{bits}" for term, bits in zip(terms, information, strict=True)),
        "truth": (f"{gene}\t{terms[term]}" for gene, term in np.argwhere(labels)),
        "scores": (
            f"{gene}\t{terms[t]}\t{float(scores[gene, t])}"
            for gene, t in np.argwhere(scores >= THRESHOLDS[0])
        ),
    }
    for name, text in lines.items():
        (folder / name).write_text("\n".join(text) + "\n")
    return {name: str(folder / name) for name in lines}
