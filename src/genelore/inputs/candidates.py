"""The genes of a locus or an exome, to be ranked among themselves."""

import re
from collections import defaultdict

import pandas as pd

from genelore.config.disease import DiseaseStudy
from genelore.errors import InputError
from genelore.formats.associations import read_gene_list
from genelore.formats.coordinates import is_unplaced, read_coordinates, read_regions
from genelore.genes.names import among
from genelore.inputs.clues import Files, StudyFiles
from genelore.inputs.disease import on_genome
from genelore.inputs.genome import Genome
from genelore.inputs.ledgers import Ledgers, continued
from genelore.ledger import Ledger

MOST_NAMED = 100
OWN_COLUMN = "input_"  # before a header of the user's, which could otherwise be one of ours
UCSC_BUILDS = {"hg38": "grch38", "hg19": "grch37", "mm39": "grcm39", "mm10": "grcm38"}


def read_candidates(study: DiseaseStudy, files: Files, genome: Genome) -> tuple[pd.DataFrame | None, Ledgers]:
    """`gene not_ranked` as from `on_genome`, and a file's columns or a locus's `chromosome start end genome_build`."""
    if not study.candidates:
        return None, {}
    own, ledgers = StudyFiles(files, study.read_as).knowing(genome.mapper), continued()
    ledger = ledgers["candidates"]
    if isinstance(study.candidates, list):
        listed = pd.DataFrame({"gene": study.candidates})
    elif study.is_locus:
        listed = _in_locus(study, own, genome, ledgers)
    else:
        names, own_columns = read_gene_list(own.path(study.candidates), ledger, own.clues(study.candidates))
        listed = own_columns.add_prefix(OWN_COLUMN).assign(gene=names)
    genes = _one_row_a_gene(listed.assign(**on_genome(listed["gene"], "the candidates", genome, ledger)))
    is_ranked = genes["not_ranked"] == ""
    if not is_ranked.any():
        raise InputError(
            f"`candidates` ({study.candidates}) holds no protein-coding gene of the study. Check it."
        )
    ledger.count("candidates ranked", is_ranked.sum())
    if not is_ranked.all() and not study.is_locus:
        ledger.warn_of("genes left out")
    return genes, ledgers


def _one_row_a_gene(rows: pd.DataFrame) -> pd.DataFrame:
    """A gene's rows may be its variants. Where they differ in a column of the user's, all values are kept in order."""
    own = rows.filter(regex=f"^{OWN_COLUMN}")
    genes = rows.drop(columns=own.columns).drop_duplicates("gene")
    for column, cells in own.items():
        by_gene = defaultdict(list)
        for gene, cell in zip(rows["gene"].tolist(), cells.tolist(), strict=True):
            by_gene[gene].append(cell)
        genes[column] = [each[0] if len({*each}) == 1 else "; ".join(each) for each in by_gene.values()]
    return genes


def _in_locus(study: DiseaseStudy, files: StudyFiles, genome: Genome, ledgers: Ledgers) -> pd.DataFrame:
    coordinates, locus = files.path(study.coordinates), str(study.candidates)
    spans = read_coordinates(coordinates, ledgers["coordinates"], files.clues(study.coordinates))
    _check_build(study.genome_build or "", ledgers["coordinates"].facts, coordinates)
    _name_unplaced_genes(spans, genome, ledgers["coordinates"])
    if locus in files.files:
        regions = read_regions(files.path(locus), ledgers["candidates"], files.clues(locus))
    else:
        regions = read_regions(locus, ledgers["candidates"])
    return overlapping(spans, regions).assign(genome_build=study.genome_build)


def _name_unplaced_genes(spans: pd.DataFrame, genome: Genome, ledger: Ledger) -> None:
    """A gene without a place on a chromosome may lie in the locus, and would be missed."""
    keys = pd.Series(genome.mapper.resolve(spans["gene"], ledger), spans.index, dtype="str")
    ranked, off_chromosomes = genome.genes["gene"], is_unplaced(spans["chromosome"])
    unplaced = ranked[~among(ranked, keys[~off_chromosomes])]
    on_patches = unplaced.isin(keys[off_chromosomes])
    for where, genes in {
        "lie only on patch contigs": unplaced[on_patches],
        "are missing": unplaced[~on_patches],
    }.items():
        what = f"genes that {where} here, so that no region finds them"
        ledger.count(what, len(genes), genes, kept=len(genes))
        if len(genes):
            ledger.warn_of(what, named=MOST_NAMED if len(genes) <= MOST_NAMED else 5)


def overlapping(spans: pd.DataFrame, regions: pd.DataFrame) -> pd.DataFrame:
    """The spans that share a base with any region."""
    hit = pd.Series(False, spans.index)
    for chromosome, near in regions.sort_values("start").groupby("chromosome"):
        own = spans[spans["chromosome"] == chromosome]
        last = near["start"].searchsorted(own["end"], side="right") - 1
        hit[own.index] = (last >= 0) & (near["end"].cummax().to_numpy()[last] >= own["start"])
    return spans[hit]


def _check_build(stated: str, facts: dict[str, str], path: str) -> None:
    def plain(build: str) -> str:
        build = re.sub(r"\.p\d+$", "", build.lower())
        return UCSC_BUILDS.get(build, build)

    in_file = facts.get("build", "GRCh38" if facts.get("format") == "MANE" else "")
    if in_file and plain(in_file) != plain(stated):
        raise InputError(
            f"is on {in_file}, but genome_build says {stated}. Use coordinates on {stated}.", path
        )
