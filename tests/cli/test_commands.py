from importlib import metadata
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml
from made_up_reference import NUCLEOID, NUCLEOLUS, NUCLEUS, STUDY, write_tree_of_life

from genelore.function.ensemble.learner import Ensemble
from genelore.function.saved_model import save_model
from genelore.inputs.new_genes import read_new_genes
from genelore.ontology.hierarchy import Hierarchy


def test_version(genelore):
    assert genelore("--version") == (0, f"genelore {metadata.version('genelore')}\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--output=go.gaf"], "replace it with --force"),
        (["--output=model.npz", "--force"], "is also an input"),
        (["--output=.", "--force"], "is a folder"),
        (["--output=go.gaf", "--force"], "damaged"),
    ],
)
def test_predict_fails_in_one_line_and_destroys_nothing(genelore, arguments, cause):
    Path("go.gaf").write_text("mine")
    whole = (Path(__file__).parents[1] / "function/format_1_model.npz").read_bytes()
    Path("model.npz").write_bytes(whole[: len(whole) // 2])
    status, said = genelore("predict", "model.npz", "--feature=table=new.tsv", *arguments)
    assert status == 2 and cause in said and len(said.splitlines()) == 1
    assert Path("go.gaf").read_text() == "mine"


def test_predict_sends_a_study_without_annotations_to_annotate(genelore):
    Path("homologs.tsv").touch()
    status, said = genelore("predict", "model.npz", "--feature=proteins=new.fasta", "--output=out.tsv")
    assert status == 2 and "use `genelore annotate`" in said


def test_annotate_writes_a_config_and_replaces_only_its_own(genelore, monkeypatch):
    def run(args):
        assert args.snakemake_arguments == ["--cores=2"]
        Path("results/function/new").mkdir(parents=True, exist_ok=True)
        Path("results/function/new/annotations.gaf").write_text("terms")
        return 0

    monkeypatch.setattr("genelore.cli.run.run", run)
    Path("new.fasta").write_text(">a\nMKV\n")
    assert genelore("annotate", "new.fasta", "--taxon=Dodo", "--cores=2", "--output=my.gaf") == (
        0,
        "GAF: my.gaf\n",
    )
    assert "--force" in genelore("annotate", "new.fasta", "--taxon=2", "--output=my.gaf")[1]
    assert "no file" in genelore("annotate", "absent.fasta", "--taxon=2")[1]
    assert genelore("annotate", "new.fasta", "--taxon=330779", "--cores=2")[0] == 0
    study = {"taxon": 330779, "reference": "swissprot", "features": {"proteins": {"sequences": "new.fasta"}}}
    assert yaml.safe_load(Path("config.yaml").read_text()) == {"function": {"new": study}}
    Path("config.yaml").write_text(edited := Path("config.yaml").read_text() + "seed: 1\n")
    assert genelore("annotate", "new.fasta", "--taxon=2")[0] == 2
    assert Path("config.yaml").read_text() == edited and Path("my.gaf").read_text() == "terms"


def test_predict_leaves_out_what_the_taxon_cannot_have(genelore, tmp_path, monkeypatch):
    write_tree_of_life(tmp_path, species=[11])
    monkeypatch.setattr("genelore.inputs.new_genes.CONSTRAINTS", STUDY["taxon_constraints"])
    table = (
        pd.DataFrame(np.random.default_rng(0).normal(size=(30, 3))).add_prefix("x").add_prefix("g", axis=0)
    )
    table.to_csv("table.tsv", sep="\t", index_label="gene")
    evidence, _ = read_new_genes(
        {"table": Path("table.tsv")}, features := {"table": {"kind": "table", "options": {}}}
    )
    hierarchy = Hierarchy.from_edges([NUCLEUS, NUCLEOLUS, NUCLEOID], [(NUCLEOLUS, NUCLEUS)])
    save_model(Ensemble(hierarchy).fit(evidence, table.to_numpy() > 0), "model.npz", {"features": features})
    for taxon, terms in (("Archaeum novum", {NUCLEOID}), ("21", {NUCLEUS, NUCLEOLUS, NUCLEOID})):
        options = ["--feature=table=table.tsv", "--taxonomy=nodes.dmp", "--output=out.tsv", "--force"]
        assert not genelore("predict", "model.npz", f"--taxon={taxon}", *options)[0]
        assert set(pd.read_csv("out.tsv", sep="\t")["term"]) == terms
