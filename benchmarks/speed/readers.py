"""Each reader on a real file, on its first tenth, and on ten copies of it."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.speed.genomes import YEAST_ID, copied
from benchmarks.speed.measure import Row, measured
from benchmarks.speed.workflow import ORGANISMS
from genelore.formats.annotations import read_annotations
from genelore.formats.arff import read_arff
from genelore.formats.associations import read_associations
from genelore.formats.domains import read_domains
from genelore.formats.genbank import ENDINGS
from genelore.formats.genes import read_genes
from genelore.formats.id_maps import read_id_map
from genelore.formats.matrices import read_matrix
from genelore.formats.networks import read_edges
from genelore.formats.obo import read_obo
from genelore.formats.sequences import read_proteins
from genelore.formats.text import read_text
from genelore.ledger import Ledger
from genelore.sources.fetch import fetch

COPIES = 10


class Sample(NamedTuple):
    read: Callable[[Path, Ledger], Any]
    source: str
    ids: str
    """What each copy renames."""
    header: str = r"([#!].*\n)*"
    record_end: str = "\n"


FIRST_LINE = r".*\n"
SAMPLES = {
    "OBO": Sample(read_obo, "go-2019-01-29", r"GO:\d{7}", r"(.+\n)*\n", "\n\n"),
    **{
        f"GAF, {name}": Sample(read_annotations, f"goa-{name}-2019-01-29", r"(?m)^\w+\t\w+")
        for name in ORGANISMS
    },
    "table": Sample(read_matrix, "gasch-2000", YEAST_ID.pattern, FIRST_LINE),
    "network": Sample(read_edges, "string-yeast-physical-v12", YEAST_ID.pattern, FIRST_LINE),
    "domains": Sample(read_domains, "pfam-human-37", r"(?m)^\w+"),
    "FASTA": Sample(read_proteins, "string-yeast-sequences-v12", YEAST_ID.pattern, "", "\n>"),
    "GenBank": Sample(read_proteins, "yeast-genbank-2017", YEAST_ID.pattern, "", "\n//\n"),
    "ARFF": Sample(read_arff, "seq_GO.train", "(?!)", r"(?is).*?@data\n"),
    "genes": Sample(read_genes, "hgnc-2026-06", r"(?m)^HGNC:\d+\t[^\t]+", FIRST_LINE),
    "id map": Sample(read_id_map, "string-yeast-aliases-v12", YEAST_ID.pattern, FIRST_LINE),
    "associations": Sample(read_associations, "hpo-genes-2025-01", r"(?m)^\d+\t[^\t]+", FIRST_LINE),
}


def rows(folder: Path) -> Iterator[Row]:
    for name, sample in SAMPLES.items():
        text = read_text(fetch(f"source:{sample.source}"), ENDINGS)
        header = re.match(sample.header, text)[0]  # type: ignore[index]
        cut = text.index(sample.record_end, len(header) + (len(text) - len(header)) // COPIES)
        texts = {
            "small": text[:cut] + sample.record_end.removesuffix(">"),
            "real": text,
            "large": copied(text, re.compile(sample.ids), COPIES, header),
        }
        for scale, content in texts.items():
            (folder / "file").write_text(content)
            _, usage = measured(partial(sample.read, folder / "file", Ledger()))
            yield {"work": name, "scale": scale, "size": f"{len(content) / 1e6:.3g} MB"} | usage
