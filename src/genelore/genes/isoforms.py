"""Isoforms that only their ids give away, as in g1.t1 and g1.t2. The other files must bear the guess out."""

from collections.abc import Sequence

import pandas as pd

from genelore.genes.names import ID, PRODUCT, among, identifiers

# Each keeps the gene's part of an id. They are tried one at a time: the worm's F56A3.1a is a product of F56A3.1.
SUFFIXES = (
    r"^(.+)\.[0-9]+(?:\.p[0-9]*)?$",
    r"^(.+)\.[0-9]+\.[0-9]+(?:\.p[0-9]*)?$",
    r"^(.+?)[-._](?:[TtPpmi]|mRNA-?)[0-9]+(?:\.p[0-9]+)?$",
    r"^(.+)-[RP][A-Z]{1,2}$",
    r"^(.*[0-9])[a-z](?:\.[0-9]+)?$",
)
LEAST_SUFFIXED, LEAST_CONFIRMED = 0.2, 0.5


def isoform_links(own: pd.Series, others: Sequence[pd.Series]) -> pd.DataFrame | None:
    """Identifiers that put a file's ids under their stems, if other files know the stems. All ids are distinct."""
    best, most = None, 0
    for suffix in SUFFIXES:
        suffixed = own[own.str.contains(suffix.replace("(.", "(?:.", 1))]
        if len(suffixed) <= LEAST_SUFFIXED * len(own):
            continue
        stems = suffixed.str.replace(suffix, r"\1", regex=True)
        support = max((_stems_known(suffixed, stems, names) for names in others), default=0)
        if support > most:
            best, most = identifiers(stems, [(stems, ID), (suffixed, PRODUCT)]), support
    return best


def _stems_known(ids: pd.Series, stems: pd.Series, names: pd.Series) -> int:
    """How many of the stems another file has, or 0 if that is too few to tell."""
    stems, names_known = stems.str.upper().drop_duplicates(), [names]
    if not among(ids, names).any():  # Proteins in one file, transcripts in the other: g1-PA and g1-RA.
        names_known += [names.str.replace(suffix, r"\1", regex=True) for suffix in SUFFIXES[2:4]]
    known = max(int(among(stems, each.str.upper()).sum()) for each in names_known)
    return known if known >= LEAST_CONFIRMED * min(len(stems), len(names)) else 0
