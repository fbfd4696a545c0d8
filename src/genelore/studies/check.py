"""What genelore understands of a config's inputs, and what running it would cost."""

import tempfile
from collections.abc import Iterator

import pandas as pd

from genelore.config.disease import DiseaseStudy
from genelore.config.features import Feature, has_network
from genelore.config.function import FunctionStudy
from genelore.config.model import Config
from genelore.disease.network import check_topology_size
from genelore.disease.registry import NEED_SIMILARITY
from genelore.disease.svm import check_svm_size
from genelore.formats.sequences import holds_sequences, read_proteins
from genelore.function.per_term import Flat
from genelore.function.registry import is_per_term
from genelore.ledger import Ledger
from genelore.sources.fetch import fetch
from genelore.studies.costs import Cost, disease_cost, embedding_cost, function_cost
from genelore.studies.direct import scratch_parsers
from genelore.studies.disease.data import CANDIDATES, DiseaseData
from genelore.studies.disease.direct import prepare_directly
from genelore.studies.function.data import FunctionData
from genelore.studies.function.files import function_files
from genelore.studies.function.preparation import prepare
from genelore.studies.inputs import inputs_table


def describe_studies(config: Config) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as scratch:
        parsers = scratch_parsers(scratch)
        for name, study in config.function.items():
            extra = _skip_embedding(study)
            data, _, ledgers = prepare(study.data_settings, function_files(study, *parsers), config.seed)
            _check_function_sizes(study, data)
            yield _describe(f"function/{name}", inputs_table(ledgers), function_cost(study, data) + extra)
        for name, disease in config.disease.items():
            extra = _skip_embedding(disease)
            _, prepared = prepare_directly(name, disease, config.seed, scratch, *parsers)
            for folder, (labels, _, inputs) in prepared.items():
                _check_disease_sizes(disease, labels)
                yield _describe(f"disease/{folder}", inputs, disease_cost(disease, labels) + extra)


def _check_function_sizes(study: FunctionStudy, data: FunctionData) -> None:
    for method in study.methods:
        if is_per_term(method.method):
            genes = max(len(data.training_rows(int(fold))) for fold in study.folds_of(method))
            Flat(**method.options).check_size(genes)


def _check_disease_sizes(study: DiseaseStudy, data: DiseaseData) -> None:
    methods = {method.method for method in study.methods}
    if methods & {*NEED_SIMILARITY}:
        check_svm_size(len(next(data.trainings(CANDIDATES, balanced=True)).rows))
    if methods & {*NEED_SIMILARITY, "xu"} and has_network(study.features):
        check_topology_size(len(data.labels))


def _skip_embedding(study: FunctionStudy | DiseaseStudy) -> Cost:
    """Embedding takes minutes, so such proteins are checked as plain sequences. Returns what was saved."""
    cost = Cost()
    for name, feature in study.features.items():
        if feature.embeddings and holds_sequences(path := fetch(feature.embeddings)):
            study.features[name] = Feature(sequences=feature.embeddings)
            cost += embedding_cost(read_proteins(path, Ledger())["sequence"].str.len().sum())
    return cost


def _describe(title: str, inputs: pd.DataFrame, cost: Cost) -> str:
    lines = [title]
    for name, rows in inputs.groupby("input", sort=False):
        lines.append(f"  {name}")
        for what, count, detail in rows[["what", "count", "detail"]].itertuples(index=False):
            examples = f" ({detail})" if detail else ""
            lines.append(f"    {what}: {detail}" if pd.isna(count) else f"    {what}: {count:,}{examples}")
    return "\n".join([*lines, f"  expect {cost}"])
