"""Diseases for the made-up organism: those of each module of genes affect one organ."""

from itertools import combinations

from made_up_project import DISEASE_STUDY, GENES, MODULE, write_project

from genelore.config.model import load_config
from genelore.inputs.disease import read_disease_inputs
from genelore.inputs.genome_files import read_genome
from genelore.inputs.ledgers import inputs_table
from genelore.inputs.patients import read_cohort
from genelore.report.patient_section import patient_section
from genelore.report.study import Study
from genelore.studies.direct import fetch_files
from genelore.studies.disease.patient_lists import rank_for_patients
from genelore.studies.disease.patients import prepare_for_patients
from genelore.tsv import write_table

ORGANS = ["HP:0000100", "HP:0000200", "HP:0000300"]
SIGNS = [[f"{organ[:-1]}{number}" for number in range(1, 9)] for organ in ORGANS]
INHERITANCE, OLD_ID, NO_SUCH_TERM = "HP:0000005", "HP:0009101", "HP:0009999"
DISEASE_GENES = 60
SIGNS_OF_GENE = {
    gene: list(combinations(SIGNS[MODULE[place]], 3))[(place // 3 * 5) % 56]
    for place, gene in enumerate(GENES[:DISEASE_GENES])
}
PATIENT_STUDY = {key: value for key, value in DISEASE_STUDY.items() if key != "known"} | {
    "other_diseases": "diseases.txt",
    "phenotypes": "hp.obo",
}


def write_patient_project(folder, without=(), **studies):
    """Each study is given by its own keys. The genes in `without` lose their disease."""
    folder.mkdir(parents=True, exist_ok=True)
    parents = {"HP:0000118": "HP:0000001", INHERITANCE: "HP:0000001"} | dict.fromkeys(ORGANS, "HP:0000118")
    parents |= {sign: organ for organ, signs in zip(ORGANS, SIGNS, strict=True) for sign in signs}
    stanzas = [f"[Term]\nid: {term}\nname: sign {term[-3:]}\nis_a: {up}\n" for term, up in parents.items()]
    stanzas.append(f"[Term]\nid: {OLD_ID}\nis_obsolete: true\nreplaced_by: {SIGNS[0][0]}\n")
    (folder / "hp.obo").write_text("\n".join(["format-version: 1.2\n", "[Term]\nid: HP:0000001\n", *stanzas]))
    links = [
        f"{gene}\t{sign}\t-\tOMIM:{600000 + GENES.index(gene)}\n"
        for gene, signs in SIGNS_OF_GENE.items()
        for sign in (*signs, INHERITANCE)
        if gene not in without
    ]
    (folder / "diseases.txt").write_text("gene_symbol\thpo_id\tfrequency\tdisease_id\n" + "".join(links))
    return write_project(folder, disease={name: PATIENT_STUDY | own for name, own in studies.items()})


def prepared(study):
    genome = read_genome(study, fetch_files(study))
    return genome, prepare_for_patients(genome, read_disease_inputs(study, fetch_files(study), genome))


def ranked(study, genome, knowledge):
    cohort = read_cohort(study, "one", fetch_files(study), genome, knowledge.phenotypes)
    return rank_for_patients(genome.genes, knowledge, cohort)


def made_up_patient_section(folder, names, **settings):
    """Of a cohort, whose cases have the diseases of the first genes."""
    rows = [
        f"{name}\t{';'.join(signs)}\n" for name, signs in zip(names, SIGNS_OF_GENE.values(), strict=False)
    ]
    config = write_patient_project(folder, cohort={"patients": "patients.tsv"} | settings)
    (folder / "patients.tsv").write_text("case\tphenotypes\n" + "".join(rows))
    study = load_config(config).disease["cohort"]
    genome, knowledge = prepared(study)
    tables, ledgers = ranked(study, genome, knowledge)
    for name in ("match", "discovery"):
        tables.pop(name).to_parquet(folder / f"{name}.parquet")
    for name, table in (tables | {"inputs": inputs_table(ledgers)}).items():
        write_table(table, folder / f"{name}.tsv")
    finished = Study("cohort", folder, study.model_dump(exclude_none=True), {}, [])
    links = read_disease_inputs(study, fetch_files(study), genome).links["known"]
    return patient_section(finished, genome.genes, genome.mapper, links)
