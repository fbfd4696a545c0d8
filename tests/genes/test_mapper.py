import pandas as pd
import pytest
from input_files import HGNC, gaf, gaf_row, human_genes, knowing, read, write

from genelore.errors import InputError
from genelore.formats.annotations import read_annotations
from genelore.formats.genes import read_genes
from genelore.formats.groups import read_gene_groups
from genelore.formats.id_maps import read_id_map
from genelore.genes.linking import linked, with_own_genes
from genelore.genes.mapper import GeneMapper
from genelore.genes.names import PRODUCT, SYMBOL, spell
from genelore.ledger import Ledger


@pytest.fixture
def human(tmp_path):
    return human_genes(tmp_path)


def from_gaf(tmp_path, *genes, database="SGD"):
    rows = (
        gaf_row(gene, "GO:0000001", symbol=symbol, synonyms=synonyms, database=database)
        for gene, symbol, synonyms in genes
    )
    return GeneMapper.of(read(read_annotations, tmp_path, gaf(*rows))[0].identifiers)


def with_map(tmp_path, mapper, text):
    return linked(mapper, *read(read_id_map, tmp_path, text, clues=knowing(mapper)))


def resolve(mapper, *ids):
    return mapper.resolve(ids, Ledger()).tolist()


def test_the_gene_table(tmp_path):
    genes, ledger = read(read_genes, tmp_path, HGNC)
    assert genes.table["gene"][genes.table["coding"]].tolist() == ["TP53", "NAT2", "NA", "NAN1", "MARCHF1"]
    assert ledger.examples["withdrawn genes dropped"] == ["GONE"]
    assert read(read_genes, tmp_path, "TTN\nNA\nTTN\n")[0].table.to_numpy().tolist() == [
        ["TTN", "", True, ""],
        ["NA", "", True, ""],
    ]


def test_a_gene_column_beside_the_symbols_gives_ids(tmp_path):
    mapper = read(read_genes, tmp_path, "gene\tsymbol\nYAL001C\tTFC3\n")[0].mapper
    assert resolve(mapper, "YAL001C") == ["TFC3"]


def test_the_many_spellings_of_one_gene(human):
    spellings = ["TP53", " tp53\xa0", "p53", "ENSG00000141510.12", "NCBIGene:7157", "7157.0", "9606.TP53"]
    spellings += ["sp|P04637|P53_HUMAN", "UniProtKB:P04637-2", "HGNC:11998", "unknown\t7157"]
    assert set(resolve(human, *spellings)) == {"TP53"}


def test_names_that_look_missing_and_numbers_of_two_kinds(human):
    assert resolve(human, "NA", "nan1", "10", "HGNC:10", "") == ["NA", "NAN1", "NAT2", "NA", None]


def test_symbols_beat_previous_symbols_which_beat_aliases(human):
    ledger = Ledger()
    assert human.resolve(["TP53", "OLD1", "AAC2", "TWIN"], ledger).tolist() == ["TP53", "NA", "NAT2", None]
    assert ledger.examples["ambiguous ids not matched"] == ["TWIN"]
    assert ledger.examples["ids matched through a previous symbol"] == ["OLD1 -> NA", "AAC2 -> NAT2"]


def test_spreadsheet_dates_are_named_and_not_guessed(human):
    ledger = Ledger()
    assert not human.resolve(["1-Mar", "2-Sep", "2024-03-01 00:00:00", "NOPE"], ledger).any()
    assert ledger.examples["ids that a spreadsheet turned into dates, not matched"] == [
        "1-Mar (was MARCH1 or MARC1?)",
        "2-Sep (was SEPT2 or SEP2?)",
        "2024-03-01 00:00:00 (was MARCH1 or MARC1?)",
    ]
    assert ledger.examples["unknown ids"] == ["NOPE"]


def test_fly_case_worm_dots_and_plant_isoforms(tmp_path):
    genes = [
        ("F1", "dl", ""),
        ("F2", "Dl", ""),
        ("F3", "nan", ""),
        ("W1", "F56A3.1", ""),
        ("A1", "NAC1", "At1g01010"),
    ]
    mapper = from_gaf(tmp_path, *genes, database="UniProtKB")
    assert resolve(mapper, "dl", "Dl", "DL", "nan") == ["F1", "F2", None, "F3"]
    assert resolve(mapper, "F56A3.1", "F56A3.2", "3702.AT1G01010.1") == ["W1", None, "A1"]


def test_a_gaf_joins_orfs_symbols_and_accessions(tmp_path):
    row = gaf_row("S1", "GO:0000001", symbol="TFC3", synonyms="YAL001C|FUN24", product="UniProtKB:P34111")
    mapper = GeneMapper.of(read(read_annotations, tmp_path, gaf(row))[0].identifiers)
    assert set(resolve(mapper, "SGD:S1", "4932.YAL001C", "tfc3", "FUN24", "P34111")) == {"S1"}
    assert mapper.symbols(["S1", "OTHER"]).tolist() == ["TFC3", "OTHER"]


def test_an_id_map_adds_names_and_keeps_unannotated_genes_apart(tmp_path):
    aliases = (
        "#string_protein_id\talias\tsource\n4932.Y1\t851\tKEGG_GENEID\n4932.Y1\t6N3Q\tUniProt_DR_PDB\n"
        "4932.Y2\tOLD\tUniProt_GN_Name\n4932.Y2\tP2\tUniProt_AC\n"
    )
    mapper = with_map(tmp_path, from_gaf(tmp_path, ("S1", "ONE", "Y1|OLD|Y2")), aliases)
    assert resolve(mapper, "851", "6N3Q", "Y2", "P2", "OLD") == ["S1", None, "Y2", "Y2", "Y2"]


def test_an_id_map_settles_a_shared_symbol_and_takes_none(tmp_path):
    genes = [("P04637", "TP53", ""), ("A0A001", "TP53", ""), ("P11245", "AAC2", "")]
    mapper = from_gaf(tmp_path, *genes, database="UniProtKB")
    assert resolve(mapper, "TP53") == [None]
    mapper = with_map(tmp_path, mapper, HGNC)
    assert resolve(mapper, "TP53", "7157", "NAT2", "AAC2", "A0A001") == [
        "P04637",
        "P04637",
        "P11245",
        "P11245",
        "A0A001",
    ]
    assert mapper.symbols(["P04637"]).tolist() == ["TP53"]


def test_an_id_map_may_give_a_gene_many_rows(tmp_path, human):
    mapper = with_map(tmp_path, human, "probe7\tTP53\nprobe8\tTP53\n")
    assert resolve(mapper, "probe7", "probe8") == ["TP53", "TP53"]


def test_uniprots_id_mapping_joins_the_accessions_of_a_gene(tmp_path, human):
    text = "P04637\tGeneID\t7157\nP04637\tGI\t10\nK7PPA8\tGeneID\t7157\nK7PPA8\tEnsembl_PRO\tENSP1\n"
    assert resolve(with_map(tmp_path, human, text), "K7PPA8", "ENSP1", "10") == ["TP53", "TP53", "NAT2"]


def test_a_transcript_from_another_file_gives_way_to_an_approved_symbol(tmp_path, human):
    """But not where its own gene once had that symbol, as NAT2 had TP53's here."""
    mapper = with_map(tmp_path, human, "ENST00000000001\tNAT2\n")
    symbols, transcript = pd.Series(["NAN1", "NOSUCH", "TP53"]), pd.Series(["ENST00000000001"] * 3)
    matches = mapper.match(spell([(symbols, SYMBOL), (transcript, PRODUCT)]))
    assert matches[["gene", "distance"]].to_numpy().tolist() == [["NAN1", 0], ["NAT2", 1], ["NAT2", 0]]


def test_saving(tmp_path, human):
    human.save(tmp_path / "mapper.parquet")
    loaded = GeneMapper.load(tmp_path / "mapper.parquet")
    assert (resolve(loaded, "NA", "p53", "TWIN"), loaded.taxon) == (["NA", "TP53", None], "9606")


def test_groups_join_through_a_shared_gene(tmp_path, human):
    path = write(tmp_path, "gene\tfamily\np53\ta\nNAT2\ta\nNAT2\tb\nnovel\tb\nNA\t\nNAN1\t\n")
    clues = knowing(with_own_genes(human, pd.Series(["NOVEL"])))
    groups = read_gene_groups(path, ["TP53", "NA", "NAN1", "NAT2", "NOVEL"], Ledger(), clues)
    assert groups.tolist() == [0, 1, 2, 0, 0]
    with pytest.raises(InputError, match="only 0 ids"):
        read_gene_groups(path, ["XIST"], Ledger(), clues)
