"""A gene is one gene with all its evidence, whether or not it is annotated."""

import pytest
from input_files import OBO, write

from genelore.config.model import parse_config
from genelore.errors import InputError
from genelore.inputs.function import read_function_inputs
from genelore.studies.direct import fetch_files

GENES, ANNOTATED = range(1, 9), range(1, 5)
PROTEIN = "MKVLWAALLVTFLAG"


def lines(pattern, genes=GENES, header=""):
    return header + "".join(pattern.format(gene) + "\n" for gene in genes)


def study_of(folder, annotations, id_maps=(), read_as=None, **features):
    study = {
        "ontology": write(folder, OBO, "go.obo").name,
        "annotations": write(folder, annotations, "go.tsv").name,
        "features": {kind: {kind: write(folder, text, kind).name} for kind, text in features.items()},
        "id_maps": [write(folder, text, f"map{place}").name for place, text in enumerate(id_maps)],
        "evaluation": {"groups": "none"},
        "read_as": read_as or {},
    }
    study = parse_config({"function": {"s": study}}, folder / "config.yaml").function["s"]
    return read_function_inputs(study, fetch_files(study))


BY_GENE, EXPRESSION = lines("G{0}\tGO:0000001", ANNOTATED), lines("G{0},{0}.5", header="gene,x\n")
BY_ISOFORM = lines("P{0}a\tGO:0000001\nP{0}b\tGO:0000002", ANNOTATED)
ISOFORMS = lines(f">P{{0}}a\n{PROTEIN}\n>P{{0}}b\n{PROTEIN}W")
WITH_GENES = lines(f">P{{0}}a gene=G{{0}}\n{PROTEIN}\n>P{{0}}b gene=G{{0}}\n{PROTEIN}W")
CHAIN = lines("P{0}a\tP1b", GENES[1:])


@pytest.mark.parametrize(
    "files",
    [
        {"annotations": BY_GENE, "sequences": WITH_GENES},
        {"annotations": BY_ISOFORM, "sequences": WITH_GENES},
        {"annotations": BY_GENE, "network": CHAIN, "sequences": WITH_GENES},
        {"annotations": BY_GENE, "sequences": WITH_GENES.replace("gene=", "GN=")},
        {"annotations": BY_GENE, "sequences": lines(f">G{{0}}.t1\n{PROTEIN}\n>G{{0}}.t2\n{PROTEIN}")},
        {
            "annotations": lines("G{0}-RA\tGO:0000001\nG{0}-RB\tGO:0000002", ANNOTATED),
            "sequences": lines(f">G{{0}}-PA\n{PROTEIN}\n>G{{0}}-PB\n{PROTEIN}"),
        },
        {"annotations": BY_GENE, "sequences": ISOFORMS, "id_maps": [lines("P{0}a\tG{0}\nP{0}b\tG{0}")]},
        {
            "annotations": BY_ISOFORM,
            "sequences": ISOFORMS,
            "id_maps": [lines("chr1,G{0},P{0}a\nchr1,G{0},P{0}b", header="where,Genname,Eiweiss\n")],
        },
        {
            "annotations": lines("S{0}\tGO:0000001", ANNOTATED),
            "sequences": WITH_GENES,
            "domains": lines("G{0},S{0},PF00001", header="gene_id,symbol,pfam\n"),
        },
        {
            "annotations": lines("{0}0,H{0},G{0},GO:0000001", ANNOTATED, "serial,best hit,where from,go\n"),
            "sequences": WITH_GENES,
        },
    ],
)
def test_isoforms_join_their_gene(tmp_path, files):
    inputs = study_of(tmp_path, **files, table=EXPRESSION)
    assert len(inputs.evidence) == len(GENES)
    assert all(block.present.all() for block in inputs.evidence.blocks.values())
    values = inputs.evidence.blocks["table"].values.ravel()
    assert sorted(values[inputs.annotations.sum(axis=1) > 0]) == [gene + 0.5 for gene in ANNOTATED]


def test_the_probes_of_a_gene_are_averaged(tmp_path):
    table = lines("{0}_at,G{0},{0}.25\n{0}_s_at,G{0},{0}.75", header="ID_REF,Gene Symbol,x\n")
    evidence = study_of(tmp_path, BY_GENE, table=table).evidence
    assert evidence.genes.tolist() == [f"G{gene}" for gene in GENES]
    assert evidence.blocks["table"].values.ravel().tolist() == [gene + 0.5 for gene in GENES]


def test_a_probe_of_two_genes_does_not_make_them_one(tmp_path):
    probes = lines("a{0}\tG{0}\nb{0}\tG{0}") + "both\tG1\nboth\tG2\n"
    assert len(study_of(tmp_path, BY_GENE, [probes], table=EXPRESSION).evidence) == len(GENES)


def test_numbered_genes_of_a_contig_are_no_isoforms(tmp_path):
    annotations, table = lines("contig00012.{0}\tGO:0000001", ANNOTATED), lines("contig00012.{0},{0}.5")
    assert len(study_of(tmp_path, annotations, table=table).evidence) == len(GENES)


def test_namesakes_stay_apart_and_keep_their_spelling(tmp_path):
    annotations = "symbol,synonyms,go\nDl,old,GO:0000001\nw,,GO:0000001\n"
    inputs = study_of(
        tmp_path,
        annotations,
        table="gene,x\nDl,1.5\ndl,2\nold,3\nryhB,4\n",
        network="dl old\nRYHB Dl\nw Dl\n",
    )
    assert inputs.symbols.tolist() == ["Dl", "dl", "old", "ryhB", "w"]
    assert (inputs.annotations.sum(axis=1) > 0).tolist() == [True, False, False, False, True]
    assert inputs.evidence.blocks["network"].values.nonzero()[1].tolist() == [3, 4, 2, 1, 0, 0]


def test_the_config_settles_a_file_by_its_name(tmp_path):
    table = "one,other,x\n" + "".join(f"G{gene},G{9 - gene},{gene}.5\n" for gene in GENES)
    annotations = lines("G{0}\tGO:0000001")
    with pytest.raises(InputError, match=r"read_as: \{table: \{gene_column: one\}\}"):
        study_of(tmp_path, annotations, table=table)
    assert (
        study_of(
            tmp_path, annotations, table=table, read_as={"table": {"gene_column": "other"}}
        ).evidence.genes[0]
        == "G8"
    )
    with pytest.raises(InputError, match=r"unknown file under read_as 'tabel'\. Did you mean 'table'"):
        study_of(tmp_path, annotations, table=table, read_as={"tabel": {"gene_column": "other"}})
