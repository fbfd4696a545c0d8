"""Which of a patient's terms a disease explains, and which of the disease's the patient lacks."""

from collections import defaultdict

import numpy as np
from scipy import sparse

from genelore.disease.matching import DiseaseProfiles, share_of_diseases
from genelore.ontology.hierarchy import Hierarchy

COLUMNS = ("matching", "related", "unexplained", "missing", "contradicted")
MOST_COMMON_RELATION = 0.1  # An ancestor that more of the diseases have relates two terms too loosely.
MISSING_SHOWN = 5


class TermReasons:
    def __init__(self, profiles: DiseaseProfiles, hierarchy: Hierarchy) -> None:
        self.profiles, self.hierarchy = profiles, hierarchy
        self.share = share_of_diseases(profiles.chance)
        self.telling = sparse.csr_array(profiles.specific * -np.log(self.share))

    def of(self, diseases: np.ndarray, observed: np.ndarray, excluded: np.ndarray) -> dict[str, list[str]]:
        """For each of `COLUMNS`, a text for each disease. Terms are positions in the hierarchy."""
        ancestors = {
            term: sorted(_row(self.hierarchy.ancestors, term), key=self.share.item) for term in observed
        }
        # A term of the disease that is above or below one of the patient's is not missing.
        below = np.flatnonzero(self.hierarchy.ancestors[:, observed].sum(axis=1))
        noted = {*below, *excluded, *(term for terms in ancestors.values() for term in terms)}
        found = [self._of_disease(disease, ancestors, excluded, noted) for disease in diseases]
        return {column: ["; ".join(each[column]) for each in found] for column in COLUMNS}

    def _of_disease(
        self, disease: int, ancestors: dict[int, list[int]], excluded: np.ndarray, noted: set[int]
    ) -> dict[str, list[str]]:
        names, has, found = self.hierarchy.names, _row(self.profiles.chance, disease), defaultdict(list)
        for term, rarest_first in ancestors.items():
            shared = next((ancestor for ancestor in rarest_first if ancestor in has), None)
            if term in has:
                found["matching"].append(names[term])
            elif shared is not None and self.share[shared] <= MOST_COMMON_RELATION:
                found["related"].append(f"{names[term]} (as {names[shared]})")
            else:
                found["unexplained"].append(names[term])
        telling = _row(self.telling, disease)
        missing = sorted(telling.keys() - noted, key=lambda term: (-telling[term], term))
        found["missing"] = list(names[missing[:MISSING_SHOWN]])
        found["contradicted"] = [names[term] for term in excluded if term in has]
        return found


def _row(matrix: sparse.csr_array, row: int) -> dict[int, float]:
    cells = slice(matrix.indptr[row], matrix.indptr[row + 1])
    return dict(zip(matrix.indices[cells].tolist(), matrix.data[cells].tolist(), strict=True))
