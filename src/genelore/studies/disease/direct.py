"""A disease study's inputs read in this process, by the same steps as in the workflow."""

import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path

import pandas as pd

from genelore.config.common import folder_name
from genelore.config.disease import DiseaseStudy
from genelore.config.features import Feature
from genelore.ledger import Ledger
from genelore.seeds import derive_seed
from genelore.studies.disease.assembly import build_genome
from genelore.studies.disease.candidates import candidate_genes
from genelore.studies.disease.data import DiseaseData
from genelore.studies.disease.files import LinkFile, candidate_files, genome_files, label_files
from genelore.studies.disease.genome import Genome
from genelore.studies.disease.links import Links, read_links, set_table
from genelore.studies.disease.preparation import prepare
from genelore.studies.inputs import inputs_table, load_parsed, save_parsed


def prepare_directly(
    name: str,
    study: DiseaseStudy,
    seed: int,
    scratch: Path | str,
    local: Callable[[str], str],
    parsed_ontology: Callable[[str], str],
    parsed_feature: Callable[[Feature], str],
) -> tuple[Genome, dict[str, tuple[DiseaseData, pd.DataFrame, pd.DataFrame]]]:
    """The genome (kept in `scratch`), and by result folder the data, the known genes and the inputs table."""
    genome = Genome(tempfile.mkdtemp(dir=scratch))
    files = genome_files(study, local, parsed_ontology, parsed_feature)
    build_genome(files, list(study.features), study.evidence, genome.folder)

    @cache
    def parsed_links(links: LinkFile) -> str:
        ledger, folder = Ledger(), tempfile.mkdtemp(dir=scratch)
        titles = local(links.titles) if links.titles else None
        save_parsed(read_links(local(links.file), titles, links.sets, genome, ledger), ledger, folder)
        return folder

    files, name = label_files(study, str(genome.folder), parsed_ontology, parsed_links), folder_name(name)
    folders = [name]
    if study.known.is_many:
        links, _ = load_parsed(Links, files["known"])
        folders = list(set_table(name, links.table, study.known.classes)["folder"].dropna())
    _, of_candidates = candidate_genes(
        study.candidates, study.is_locus, study.genome_build, genome, candidate_files(study, local)
    )
    prepared = {}
    for folder in folders:
        data, known, inputs = prepare(
            folder, name, study.known, study.evaluation, files, derive_seed(seed, folder)
        )
        prepared[folder] = data, known, pd.concat([inputs, inputs_table(of_candidates)])
    return genome, prepared
