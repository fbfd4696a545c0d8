"""Studies with a reference or a taxon, on a made-up tree of life."""

import gzip
import shutil
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from made_up_project import write_config
from made_up_reference import (
    FAMILIES,
    FUNCTIONS,
    NUCLEOID,
    NUCLEOLUS,
    NUCLEUS,
    STUDY,
    fasta,
    gaf,
    protein,
    table,
    write_tree_of_life,
)
from scipy import sparse

from genelore.config.model import load_config
from genelore.errors import InputError
from genelore.formats import swissprot
from genelore.function.reference import network
from genelore.function.reference.homologs import search_homologs
from genelore.function.reference.model import ReferenceModel, fit_reference, sample_queries
from genelore.function.reference.votes import CLADE_SHRINKAGE, HALF_TYPICAL_SPECIES, SPECIES_SHRINKAGE, Voters
from genelore.inputs.function import read_function_inputs
from genelore.inputs.proteome import read_proteome
from genelore.report.export import export
from genelore.studies.direct import fetch_files, function_study
from genelore.studies.function.candidates import candidates
from genelore.studies.function.selection import select_terms
from genelore.studies.function.training import train_function_method
from genelore.studies.reference.annotation import Annotation, annotate_proteome
from genelore.studies.reference.building import read_reference
from genelore.studies.reference.proteome_lookup import proteome_lookup
from genelore.studies.reference.scoring import check_taxon, reference_source, score_proteome

pytestmark = pytest.mark.xdist_group("reference")


def study_in(folder, **settings):
    study = {key: value for key, value in (STUDY | settings).items() if value is not None}
    study = load_config(write_config(folder, function={"mine": study})).function["mine"]
    return study, {} if settings.get("ontology", "") is None else fetch_files(study)


def search(sequences, reference):
    return search_homologs(sequences, reference.sequences, "words")


def built(study, files, without=None):
    reference = read_reference(study, files, without)
    homologs = search(reference.sequences[reference.sample], reference)
    return reference, homologs, fit_reference(reference, homologs)


def annotation_of(study, files, reference, model):
    proteome = read_proteome(study, files)
    homologs = search(proteome.sequences, reference)
    return Annotation(
        study,
        reference,
        proteome,
        score_proteome(reference, model, proteome.sequences, proteome.taxon, homologs),
    )


def wide(annotation):
    return (
        pd.concat(annotation.predictions())
        .astype({"gene": str, "term": str})
        .pivot(index="gene", columns="term", values="score")
        .fillna(0)
    )


@pytest.fixture(scope="module", autouse=True)
def small_networks():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(network, "CONFIG", replace(network.CONFIG, hidden=(16,)))
        yield


@pytest.fixture
def folder(tmp_path):
    return write_tree_of_life(tmp_path)


@pytest.fixture(scope="module")
def model(tmp_path_factory, small_networks):
    return built(*study_in(write_tree_of_life(tmp_path_factory.mktemp("reference"))))


def test_homologs_give_terms_and_impossible_ones_never_come(folder, model):
    reference, homologs, fitted = model
    fitted.save(folder / "model.npz")
    annotation = annotation_of(*study_in(folder), reference, ReferenceModel.load(folder / "model.npz"))
    scores = wide(annotation)
    assert not {NUCLEUS, NUCLEOLUS, FUNCTIONS[5]} & set(scores)
    possible = [family for family in range(FAMILIES) if family % 6 < 5]
    best = scores.loc[[f"S13F{family}" for family in possible], FUNCTIONS[:5]].idxmax(axis=1)
    assert best.tolist() == [FUNCTIONS[family % 6] for family in possible]
    tables = annotate_proteome(annotation, fitted, homologs)
    hits = tables["homologs"].groupby("gene").first()
    assert hits["note"]["=orphan"] == "no homolog" and hits["homolog"]["S13F7"] in ("S11F7", "S12F7")
    assert (
        "=orphan" not in annotation.proteome.genes[annotation.gaf_rows()["gene"]]
        and "=orphan" in scores.index
    )
    lookup = proteome_lookup(annotation)
    homolog, orphan = (candidates(lookup, FUNCTIONS[1], gene).iloc[0] for gene in ("S13F7", "=orphan"))
    assert homolog["score"] == scores.loc["S13F7", FUNCTIONS[1]].astype(float).round(4)
    assert "S11F7 of Bacillus primus" in homolog["reasons"] and "S11F7" in homolog["supporting_genes"]
    assert (orphan["supporting_genes"], orphan["lacks"]) == ("", "reference")
    with pytest.raises(InputError, match="taxon constraints rule out"):
        candidates(lookup, NUCLEUS)
    fmax = tables["metrics"].query("metric == 'fmax'").set_index("method")["value"]
    assert fmax["ensemble"] > 0.9 > fmax["clade_frequency"]
    assert tables["accuracy"].query("aspect == 'function'")["study_proteins"].sum() == FAMILIES + 1
    (folder / "mine.fasta").write_text(fasta(23))
    fungus = annotation_of(*study_in(folder, taxon="Fungus novus"), reference, fitted)
    assert wide(fungus)[NUCLEOLUS].min() > 0.5


def test_an_export_keeps_the_known_terms_just_below_a_root(folder, model):
    (folder / "mine.fasta").write_text(fasta(11))
    lookup = proteome_lookup(annotation_of(*study_in(folder, taxon=11), model[0], model[2]))
    export(lookup, "term2gene", folder / "pairs.tsv", with_annotations=True)
    annotated = pd.read_csv(folder / "pairs.tsv", sep="\t").query("origin == 'annotated'")
    assert set(annotated.query("gene == 'S11F7'")["term"]) == {FUNCTIONS[1], NUCLEOID}


def test_a_score_that_is_shown_at_the_threshold_is_called(folder, model):
    annotation = annotation_of(*study_in(folder), model[0], model[2])
    scores = annotation.scored.scores
    scores.data[:] = 0.29996
    has_homolog = annotation.scored.homologs.is_sure[:, 0]
    assert has_homolog.any() and set(pd.concat(annotation.predictions())["score"]) == {np.float32(0.3)}
    assert annotation.called[has_homolog].nnz >= scores[has_homolog].nnz


def test_a_held_out_species_has_no_say_in_its_own_scores(model):
    reference, homologs, fitted = model
    sample = sample_queries(reference, np.empty((len(reference), 0)), homologs)
    queries = sample[(sample.hidden_species == 0)]
    flipped = reference.labels.toarray()
    flipped[reference.species == 0] = flipped[reference.species == 0][::-1]
    terms = np.arange(len(reference.hierarchy))
    before, after = (
        Voters(each, 0, terms) for each in (reference, replace(reference, labels=sparse.csr_array(flipped)))
    )
    assert (before.plain_vote(queries) == after.plain_vote(queries)).all() and before.plain_vote(
        queries
    ).any()
    assert (before.plain_vote(sample) != after.plain_vote(sample)).any()
    assert (sample.hidden_species[fitted.held_out_rows] == reference.species[fitted.held_out_rows]).all()
    assert pd.Series(fitted.folds).groupby(reference.species).nunique().max() == 1
    hidden = reference.sample[fitted.held_out_rows]
    assert (fitted.networks.unseen_by[hidden] == fitted.folds[hidden]).all()


def test_votes_for_chosen_terms_equal_a_loop_over_the_hits(model):
    reference, homologs, _ = model
    queries = sample_queries(reference, np.empty((len(reference), 0)), homologs)[::20]
    voters, labels = Voters(reference, 0, np.arange(len(reference.hierarchy))), reference.labels.toarray()
    hits, random = voters.hits(queries), np.random.default_rng(0)
    terms = np.array([random.permutation(len(reference.hierarchy))[:4] for _ in range(len(queries))])
    shares = random.random(hits.rows.shape) / 100 * (hits.strength > 0)
    totals, expected = np.zeros(terms.shape), np.full(terms.shape, 0.2)
    for row, place in zip(*np.nonzero(shares), strict=True):
        hit = hits.rows[row, place]
        totals[row] += shares[row, place] * labels[hit, terms[row]]
        in_species = labels[reference.species == reference.species[hit]].sum(axis=0)[terms[row]]
        shrunk = (in_species + SPECIES_SHRINKAGE * 0.2) / (FAMILIES + SPECIES_SHRINKAGE)
        expected[row] += shares[row, place] * (shrunk - 0.2)
    assert totals.any()
    np.testing.assert_allclose(voters.totals(hits, [shares], terms)[0], totals, atol=1e-6)
    found = voters.expected_vote(hits, shares, terms, np.full(terms.shape, 0.2))
    np.testing.assert_allclose(found, expected, atol=1e-6)


def test_clade_frequencies_shrink_as_worked_by_hand(model):
    reference, homologs, _ = model
    sample = sample_queries(reference, np.empty((len(reference), 0)), homologs)
    sample = sample[np.arange(10_000) % len(sample)]  # More cells than a short integer counts.
    found = Voters(reference, 0, reference.hierarchy.positions([NUCLEOID])).frequencies(sample)[:, 0]

    def shrunk(have, of, wider):
        weight = 60 / (60 + HALF_TYPICAL_SPECIES)
        return (weight * have + CLADE_SHRINKAGE * wider) / (weight * of + CLADE_SHRINKAGE)

    first, is_hidden = sample.taxon == 0, sample.hidden_species >= 0
    np.testing.assert_allclose(found[first & is_hidden], shrunk(60, 60, 60 / 180), rtol=1e-5)
    np.testing.assert_allclose(
        found[first & ~is_hidden], shrunk(59, 59, shrunk(119, 119, 119 / 239)), rtol=1e-5
    )


def test_a_protein_of_the_reference_is_known_and_not_its_own_homolog(folder, model):
    (folder / "mine.fasta").write_text(fasta(11))
    annotation = annotation_of(*study_in(folder, taxon=11, aspects="function"), model[0], model[2])
    known = pd.concat(annotation.predictions()).query("known")
    assert len(known) == 50 and set(known["aspect"]) == {"function"}
    assert not (annotation.homologs()["gene"] == annotation.homologs()["homolog"]).any()


def test_one_species_gives_scores_and_no_accuracy(tmp_path):
    study, files = study_in(write_tree_of_life(tmp_path, species=[11]))
    reference, homologs, fitted = built(study, files)
    tables = annotate_proteome(annotation_of(study, files, reference, fitted), fitted, homologs)
    assert (
        tables["metrics"]["value"].isna().all()
        and tables["inputs"]["detail"].str.contains("only one species").any()
    )


def test_a_taxon_at_odds_with_the_hits_is_refused(folder, model):
    proteome = read_proteome(*study_in(folder))
    homologs = search(proteome.sequences, model[0])
    check_taxon(model[0], proteome.taxon, homologs)
    with pytest.raises(InputError, match=r"at odds.*0% of their best hits are in Eukaryota.*Bacillus"):
        check_taxon(model[0], read_proteome(*study_in(folder, taxon=23)).taxon, homologs)


def test_isoforms_become_one_gene_and_dna_and_duplicate_ids_are_refused(folder):
    one, other = protein(1, 13), protein(2, 13)
    (folder / "mine.fasta").write_text(
        f">p1 gene=g1\n{one[:90]}\n>p2 gene=g1\n{one}\n>p3 gene=g2\n{other}\n" * 2
    )
    proteome = read_proteome(*study_in(folder))
    assert proteome.genes.tolist() == ["g1", "g2"] and proteome.sequences.tolist() == [one, other]
    (folder / "mine.fasta").write_text(f">938293.contig_1\n{one}\n>938293.contig_2\n{other}\n")
    assert read_proteome(*study_in(folder)).genes.tolist() == ["938293.contig_1", "938293.contig_2"]
    for text, cause in ((f">a\n{one}\n>a\n{other}\n", "duplicate ids: a"), (">a\n" + "ACGT" * 30, "DNA")):
        (folder / "mine.fasta").write_text(text)
        with pytest.raises(InputError, match=cause):
            read_proteome(*study_in(folder))


def test_taxa_come_from_a_gaf_and_a_reference_without_any_is_refused(folder):
    (folder / "others.fasta").write_text(fasta(11, with_taxon=False) + fasta(21, with_taxon=False))
    with pytest.raises(InputError, match="no taxon that the taxonomy knows"):
        read_reference(*study_in(folder))
    (folder / "others.tsv").write_text(gaf(11) + gaf(21))
    reference = read_reference(*study_in(folder))
    assert (
        reference.species_names[reference.species].tolist()
        == ["Bacillus primus"] * 60 + ["Fungus primus"] * 60
    )


def test_a_flat_file_is_streamed_and_only_its_experiments_count(folder, monkeypatch):
    records = [
        f"ID   F{family}_BACPR   Reviewed;   200 AA.\nAC   P{family:05};\nOX   NCBI_TaxID=130 {{ECO:0000313}};\n"
        f"DR   GO; {NUCLEOID}; C:nucleoid; IEA:InterPro.\n"
        f"DR   GO; {FUNCTIONS[family % 2]}; F:function; {'IDA' if family % 3 else 'IEA'}:UniProtKB.\n"
        f"SQ   SEQUENCE   200 AA;  1 MW;  0 CRC64;\n     {protein(family, 13)}\n//\n"
        for family in range(30)
    ]
    monkeypatch.setattr(swissprot, "CHUNK", 1000)
    (folder / "sprot.dat.gz").write_bytes(gzip.compress("".join(records).encode()))
    reference = read_reference(*study_in(folder, reference={"sequences": "sprot.dat.gz"}))
    assert reference.ids.tolist() == [f"P{family:05}" for family in range(30) if family % 3]
    assert reference.hierarchy.terms.tolist() == FUNCTIONS[:2] and reference.lineages == [[1, 2, 13]]
    (folder / "sprot.dat.gz").write_bytes(gzip.compress("".join(records)[:-50].encode()))
    with pytest.raises(InputError, match="cut off"):
        read_reference(*study_in(folder, reference={"sequences": "sprot.dat.gz"}))


def test_with_annotations_the_reference_is_a_source_without_the_own_species(tmp_path):
    folder = write_tree_of_life(tmp_path, species=(11, 13, 21))
    (folder / "mine.tsv").write_text("gene\tterm\n" + table(13))
    study, files = study_in(folder, annotations="mine.tsv", aspects="function", min_genes=5)
    proteome = read_proteome(study, files)
    reference, _, fitted = built(study, files, proteome.taxon.species.id)
    assert set(reference.species_names) == {"Bacillus primus", "Fungus primus"}
    source = reference_source(
        reference, proteome, annotation_of(study, files, reference, fitted).scored, "words"
    )
    inputs = read_function_inputs(study, files, {"reference": source})
    data, ledgers = select_terms(study, inputs, 0)
    assert data.hierarchy.terms.tolist() == FUNCTIONS[:5] and ledgers["taxon"].warnings
    for method in ("ensemble", "reference_alone"):
        fold, _ = train_function_method(data, inputs.evidence, method, {}, 1, 0)
        truth = data.labels[fold.rows].toarray()
        assert (fold.scores.argmax(axis=1) == truth.argmax(axis=1))[truth.any(axis=1)].mean() > 0.9


def test_a_taxon_that_is_given_by_name_is_kept_by_id(folder):
    (folder / "mine.tsv").write_text("gene\tterm\n" + table(13))
    study, files = study_in(folder, annotations="mine.tsv", reference=None, taxon="Bacillus novus")
    assert read_function_inputs(study, files).taxon == "13"


def test_annotations_of_another_taxon_than_the_studys_are_refused(folder):
    (folder / "mine.tsv").write_text(gaf(13))
    assert len(function_study(study_in(folder, annotations="mine.tsv", reference=None)[0])[0].hierarchy) == 6
    with pytest.raises(InputError, match=r"is for Bacillus novus \(13\), but the study's taxon is Fungus"):
        function_study(study_in(folder, annotations="mine.tsv", reference=None, taxon=23)[0])


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"taxon": None}, "give the study's taxon"),
        ({"reference": "swisprot"}, "Did you mean 'swissprot'"),
        ({"features": {"x": {"table": "others.tsv"}}}, "needs the study's proteins"),
        ({"features": STUDY["features"] | {"x": {"table": "others.tsv"}}}, "remove features.x"),
        ({"methods": ["clus_hmc"]}, "remove clus_hmc"),
    ],
)
def test_settings_that_cannot_work_are_refused(folder, settings, cause):
    with pytest.raises(InputError, match=cause):
        study_in(folder, **settings)


def test_the_defaults_are_swissprot_and_words_unless_diamond_is_there(folder, monkeypatch):
    monkeypatch.setenv("PATH", "")
    reference = study_in(folder, reference=None, ontology=None)[0].reference
    assert (reference.sequences, reference.search) == (["source:swissprot-current"], "words")


@pytest.mark.skipif(not shutil.which("diamond"), reason="diamond is not on PATH")
def test_diamond_finds_the_homolog_and_its_identity():
    known = [protein(family, 11) for family in range(3)]
    own = protein(2, 13)
    homologs = search_homologs([protein(999, 13), own], known, "diamond")
    assert homologs.is_sure.sum(axis=1).tolist() == [0, 1] and homologs.rows[1, 0] == 2
    identity = np.mean([a == b for a, b in zip(own, known[2], strict=True)])
    assert homologs.similarity[1, 0] == pytest.approx(identity, abs=0.02)
    assert not search_homologs([protein(999, 13)], known[:1], "diamond").is_sure.any()


def test_embeddings_join_the_evidence(folder, monkeypatch):
    embedded = []

    def embed(sequences, model):
        embedded.append(model)
        return np.array([[sequence.count("A"), len(sequence)] for sequence in sequences], dtype=np.float32)

    monkeypatch.setattr("genelore.function.reference.measurements.embed_proteins", embed)
    study, files = study_in(folder)
    reference, homologs, _ = built(study, files)
    scores = wide(annotation_of(study, files, reference, fit_reference(reference, homologs, "stand-in")))
    assert embedded == ["stand-in"] * 2
    assert scores.loc["S13F1"].reindex(FUNCTIONS).idxmax() == FUNCTIONS[1]
