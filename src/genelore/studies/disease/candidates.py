"""The genes of a locus or an exome, to be ranked among themselves."""

import re
from collections import defaultdict
from collections.abc import Mapping

import pandas as pd

from genelore.errors import InputError
from genelore.formats.coordinates import read_coordinates, read_regions
from genelore.ledger import Ledger
from genelore.studies.disease.genome import Genome
from genelore.studies.disease.links import listed_links, on_genome, read_links

UCSC_BUILDS = {"hg38": "grch38", "hg19": "grch37", "mm39": "grcm39", "mm10": "grcm38"}


def candidate_genes(
    given: list[str] | str | None, is_locus: bool, build: str | None, genome: Genome, files: Mapping[str, str]
) -> tuple[pd.DataFrame | None, dict[str, Ledger]]:
    """`gene`, and for a locus `chromosome start end genome_build`. `files` may hold the candidates' own."""
    if not given:
        return None, {}
    source, ledgers = files.get("candidates", given), defaultdict[str, Ledger](Ledger)
    if isinstance(source, list):
        genes = listed_links(source, genome, ledgers["candidates"])[["gene"]]
    elif not is_locus:
        genes = read_links(source, None, False, genome, ledgers["candidates"]).table[["gene"]]
    else:
        spans = read_coordinates(files["coordinates"], ledgers["coordinates"])
        _check_build(build or "", ledgers["coordinates"].facts, files["coordinates"])
        inside = overlapping(spans, read_regions(source, ledgers["candidates"]))
        genes = (
            on_genome(inside, "the genes in the region", genome, ledgers["candidates"])
            if len(inside)
            else inside
        )
        genes = genes[["gene", "chromosome", "start", "end"]].assign(genome_build=build)
    if genes.empty:
        raise InputError(f"`candidates` ({source}) holds no protein-coding gene of the study. Check it.")
    genes = genes.drop_duplicates("gene")
    ledgers["candidates"].count("candidates ranked", len(genes))
    return genes, ledgers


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
