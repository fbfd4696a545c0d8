"""A function study's files become its genes, their evidence and their annotations."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

from genelore.config.function import ArffFiles, FunctionStudy
from genelore.errors import InputError
from genelore.features.evidence import Evidence, as_evidence
from genelore.features.paralogs import paralog_groups, shared_words
from genelore.formats.annotations import Annotations, read_annotations
from genelore.formats.arff import read_arff
from genelore.formats.groups import read_gene_groups
from genelore.genes.directory import GeneDirectory, name_table
from genelore.genes.mapper import GeneMapper
from genelore.inputs.clues import Files, StudyFiles
from genelore.inputs.features import Embedded, read_features, with_id_maps
from genelore.inputs.ledgers import Ledgers, continued, load_ledgers, save_ledgers
from genelore.inputs.taxa import read_constraints, taxon_of_annotations
from genelore.ledger import Ledger
from genelore.ontology.annotations import annotation_matrices, annotation_table, pair_matrix, table_of_labels
from genelore.ontology.hierarchy import Hierarchy
from genelore.ontology.loading import load_ontology
from genelore.storage import load_arrays, save_arrays


@dataclass(frozen=True)
class FunctionInputs:
    """Arrays have a row per gene of `evidence`. Matrices hold direct annotations, over all terms of `hierarchy`."""

    hierarchy: Hierarchy
    evidence: Evidence
    ledgers: Ledgers
    symbols: np.ndarray
    annotations: sparse.csr_array
    """Those with an accepted evidence code."""
    negated: sparse.csr_array
    annotation_table: pd.DataFrame
    """All annotations, with their codes."""
    names: pd.DataFrame
    """The `name_table` of the genes."""
    old_terms: dict[str, str] = field(default_factory=dict)
    """The term that took the place of each merged or obsolete id."""
    taxon: str = ""
    """NCBI's id, if the config or the annotations give it."""
    later_annotations: sparse.csr_array | None = None
    in_earlier_release: np.ndarray | None = None
    """In a time split: the genes that the earlier file could have annotated."""
    groups: np.ndarray | None = None
    paralogs: np.ndarray | None = None
    """With sequences: the groups of close paralogs, whichever `groups` the folds keep together."""
    shared_words: dict[str, sparse.csr_array] = field(default_factory=dict)
    """By block of sequence words: genes by genes."""
    impossible: np.ndarray | None = None
    """The terms that GO rules out in the study's taxon."""
    arff_part: np.ndarray | None = None
    """For a benchmark: "train", "valid" or "test"."""

    @property
    def directory(self) -> GeneDirectory:
        genes, descriptions = self.evidence.genes, self.evidence.descriptions
        if descriptions is None:
            descriptions = np.full(len(genes), "", dtype=object)
        return GeneDirectory(genes, self.symbols, descriptions, self.names)

    @property
    def other_evidence(self) -> sparse.csr_array:
        """The annotations under a code that is not accepted. A pair may be in `annotations` too."""
        table = self.annotation_table
        return pair_matrix(table[~table["accepted"] & ~table["negated"]], self.annotations.shape)

    def save(self, folder: Path | str) -> None:
        """The evidence has a file of its own, which is all that training reads."""
        self.evidence.save(Path(folder, "evidence.npz"))
        save_ledgers(self.ledgers, Path(folder, "ledgers.json"))
        arrays = {name: value for name, value in vars(self).items() if name not in ("evidence", "ledgers")}
        save_arrays(arrays | {"hierarchy": self.hierarchy.as_arrays()}, Path(folder, "annotations.npz"))

    @classmethod
    def load(cls, folder: Path | str) -> "FunctionInputs":
        arrays = load_arrays(Path(folder, "annotations.npz"))
        return cls(
            Hierarchy(**arrays.pop("hierarchy")),
            Evidence.load(Path(folder, "evidence.npz")),
            load_ledgers(Path(folder, "ledgers.json")),
            **arrays,
        )


def read_function_inputs(
    study: FunctionStudy, files: Files, embedded: Mapping[str, Embedded] | None = None
) -> FunctionInputs:
    if study.arff:
        return _read_benchmark(study.arff, files)
    ledgers = continued()
    ontology = load_ontology(files[str(study.ontology)], ledgers["ontology"])
    own = StudyFiles(files, study.read_as).knowing_features(study.features)
    annotations = newest = read_annotations(
        own.path(study.annotations), ledgers["annotations"], own.clues(study.annotations)
    )
    if later_file := study.evaluation.later_annotations:
        newest = read_annotations(own.path(later_file), ledgers["later_annotations"], own.clues(later_file))
    taxon_id, impossible = annotations.taxon, None
    if study.taxon:
        taxon = taxon_of_annotations(study, files, annotations.taxon, ledgers["taxon"])
        taxon_id = str(taxon.id)
        impossible = read_constraints(study, files, ontology).impossible(taxon.lineage)
    # The newest release names the most genes, and names are no labels.
    mapper = with_id_maps(GeneMapper.of(newest.identifiers, newest.taxon), study.id_maps, own, ledgers)
    evidence, genes, mapper = read_features(study.features, own, embedded, mapper, ledgers)

    accepted, negated = annotation_matrices(
        annotations, ontology, genes, mapper, study.evidence, ledgers["annotations"]
    )
    words = shared_words(evidence)
    paralogs = paralog_groups(words)
    later = in_earlier_release = groups = None
    if study.evaluation.later_annotations:
        later, _ = annotation_matrices(
            newest, ontology, genes, mapper, study.evidence, ledgers["later_annotations"]
        )
        in_earlier_release = _covered(annotations, genes, mapper, ledgers["annotations"])
    if group_file := study.evaluation.group_file:
        groups = read_gene_groups(
            own.path(group_file), genes, ledgers["groups"], own.knowing(mapper).clues(group_file)
        )
    elif study.evaluation.groups == "paralogs":
        groups = paralogs
    return FunctionInputs(
        ontology.hierarchy,
        evidence,
        ledgers,
        symbols=np.asarray(mapper.symbols(genes), dtype=object),
        annotations=accepted,
        negated=negated,
        annotation_table=annotation_table(annotations, ontology, genes, mapper, study.evidence),
        names=name_table(mapper, genes, evidence.genes),
        old_terms=ontology.replacements,
        taxon=taxon_id,
        later_annotations=later,
        in_earlier_release=in_earlier_release,
        groups=groups,
        paralogs=paralogs,
        shared_words=words,
        impossible=impossible,
    )


def _covered(earlier: Annotations, genes: np.ndarray, mapper: GeneMapper, ledger: Ledger) -> np.ndarray:
    """GenBank files list their genes. One outside them, such as a mitochondrial one, is not newly annotated."""
    if ledger.facts["format"] != "GenBank":
        return np.ones(len(genes), dtype=bool)
    covered = pd.Index(genes).isin(mapper.resolve(earlier.identifiers["gene"].unique(), Ledger()))
    ledger.count("genes outside this file, not judged", (~covered).sum(), mapper.symbols(genes[~covered]))
    return covered


def _read_benchmark(split: ArffFiles, files: Files) -> FunctionInputs:
    ledgers = continued()
    paths = {part: files[file] for part, file in split if file}
    parts = {part: read_arff(path, ledgers[part]) for part, path in paths.items()}
    train = parts["train"]
    for part, arff in parts.items():
        if not arff.features.columns.equals(train.features.columns) or not arff.terms.equals(train.terms):
            raise InputError(f"its attributes or classes differ from those of {paths['train']}", paths[part])
    ledgers["study"].count("attributes", train.attributes)
    sizes = {part: len(arff.features) for part, arff in parts.items()}
    genes = [f"{part}_{row + 1}" for part, size in sizes.items() for row in range(size)]
    evidence = as_evidence(pd.concat([arff.features for arff in parts.values()]).set_axis(genes))
    labels = sparse.csr_array(sparse.vstack([arff.labels for arff in parts.values()]), dtype=bool)
    hierarchy = Hierarchy.from_tables(train.terms, train.edges)
    return FunctionInputs(
        hierarchy,
        evidence,
        ledgers,
        symbols=evidence.genes,
        annotations=labels,
        negated=sparse.csr_array(labels.shape, dtype=bool),
        annotation_table=table_of_labels(hierarchy.close(labels), hierarchy),
        names=name_table(GeneMapper(), evidence.genes, evidence.genes),
        arff_part=np.repeat(list(sizes), list(sizes.values())),
    )
