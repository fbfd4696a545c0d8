"""The genes of a locus or an exome, to be ranked among themselves."""

import re

import pandas as pd

from genelore.config.disease import DiseaseStudy
from genelore.errors import InputError
from genelore.formats.coordinates import read_coordinates, read_regions
from genelore.inputs.disease import listed_links, on_genome, read_links
from genelore.inputs.features import Files
from genelore.inputs.genome import Genome
from genelore.inputs.ledgers import Ledgers, continued

UCSC_BUILDS = {"hg38": "grch38", "hg19": "grch37", "mm39": "grcm39", "mm10": "grcm38"}


def read_candidates(study: DiseaseStudy, files: Files, genome: Genome) -> tuple[pd.DataFrame | None, Ledgers]:
    """`gene`, and for a locus `chromosome start end genome_build`."""
    if not study.candidates:
        return None, {}
    ledgers = continued()
    if isinstance(study.candidates, list):
        genes = listed_links(study.candidates, genome, ledgers["candidates"])[["gene"]]
    elif study.is_locus:
        genes = _in_locus(files.get(study.candidates, study.candidates), study, files, genome, ledgers)
    else:
        genes = read_links(files[study.candidates], genome, ledgers["candidates"])[["gene"]]
    if genes.empty:
        raise InputError(
            f"`candidates` ({study.candidates}) holds no protein-coding gene of the study. Check it."
        )
    genes = genes.drop_duplicates("gene")
    ledgers["candidates"].count("candidates ranked", len(genes))
    return genes, ledgers


def _in_locus(
    locus: str, study: DiseaseStudy, files: Files, genome: Genome, ledgers: Ledgers
) -> pd.DataFrame:
    """`locus` is a region, or the path of a BED file."""
    coordinates = files[str(study.coordinates)]
    spans = read_coordinates(coordinates, ledgers["coordinates"])
    _check_build(study.genome_build or "", ledgers["coordinates"].facts, coordinates)
    inside = overlapping(spans, read_regions(locus, ledgers["candidates"]))
    if len(inside):
        inside = on_genome(inside, "the genes in the region", genome, ledgers["candidates"])
    return inside[["gene", "chromosome", "start", "end"]].assign(genome_build=study.genome_build)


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
