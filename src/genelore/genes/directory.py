"""A study's genes as users see them, and every name that leads to one."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from genelore.errors import InputError
from genelore.genes.mapper import GeneMapper
from genelore.genes.names import ID, places_in
from genelore.genes.spelling import undecorated

NOT_IN_STUDY = -1
MOST_SUGGESTED = 5


def name_table(mapper: GeneMapper, keys: np.ndarray, ids: np.ndarray) -> pd.DataFrame:
    """`gene name rank`, where a gene is its place in `keys` and `ids`, or NOT_IN_STUDY."""
    own = pd.DataFrame({"gene": np.arange(len(ids)), "name": pd.array(ids, dtype="str"), "rank": ID})
    places = places_in(mapper.names["gene"], pd.Index(keys, dtype="str"))
    others = pd.DataFrame({"gene": places, "name": mapper.names["identifier"], "rank": mapper.names["rank"]})
    names = pd.concat([own, others]).sort_values(["gene", "rank"], kind="stable")
    return names.drop_duplicates(["gene", "name"], ignore_index=True)


@dataclass(frozen=True)
class GeneDirectory:
    """Each array has a row per gene. `names` is a `name_table`, in which a lower rank is surer."""

    ids: np.ndarray
    symbols: np.ndarray
    descriptions: np.ndarray
    names: pd.DataFrame

    def __len__(self) -> int:
        return len(self.ids)

    def find(self, name: str) -> int:
        """The gene's row, by the rules that matched the study's files. A part of a name is never enough."""
        if len(same := np.flatnonzero(self.ids == name)):
            return int(same[0])
        found = self._mapper.look_up(undecorated(pd.Series([name], dtype="str"))).iloc[0]
        if pd.isna(found["gene"]):
            raise self._not_found(name.strip(), is_ambiguous=pd.notna(found["rank"]))
        if int(found["gene"]) == NOT_IN_STUDY:
            raise InputError(f"none of the study's features has the gene '{name}', so it has no scores.")
        return int(found["gene"])

    def rows_of(self, spellings: np.ndarray) -> np.ndarray:
        """The row of each spelling (see `genes.names`), or NOT_IN_STUDY."""
        genes = self._mapper.match(pd.Series(spellings, dtype="str"))["gene"]
        return genes.fillna(str(NOT_IN_STUDY)).astype(int).to_numpy()

    @property
    def _mapper(self) -> GeneMapper:
        table = self.names.rename(columns={"name": "identifier"}).astype({"gene": "str"})
        return GeneMapper(table.assign(listed=True))

    def _not_found(self, name: str, is_ambiguous: bool) -> InputError:
        names = self.names[self.names["gene"] != NOT_IN_STUDY].sort_values("rank", kind="stable")
        upper = names["name"].str.upper()
        alike = upper == name.upper() if is_ambiguous else upper.str.startswith(name.upper())
        genes = names["gene"][alike].unique()[:MOST_SUGGESTED]
        listed = ", ".join(f"{self.symbols[gene]} ({self.ids[gene]})" for gene in genes)
        if is_ambiguous:
            return InputError(f"'{name}' names several genes, such as {listed}. Give the id of one.")
        hint = f"Names that start so: {listed}." if listed else f"Its ids look like {self.ids[0]}."
        return InputError(f"the study has no gene '{name}'. {hint}")
