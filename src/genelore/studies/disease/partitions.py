"""Where PUDI put each unlabeled gene, for each of a study's balanced draws."""

from typing import Any

import numpy as np
import pandas as pd

from genelore.disease.partition import GROUPS
from genelore.disease.pudi import Pudi
from genelore.disease.pudi_features import PudiFeatures, distances_between
from genelore.features.evidence import Evidence
from genelore.studies.disease.data import DiseaseData


def partition_unlabeled(
    options: dict[str, Any], data: DiseaseData, evidence: Evidence, stage: str
) -> pd.DataFrame:
    """`fold draw gene set`: the very partitions that the models of this stage train on."""
    pudi, tables = Pudi(**options), []
    for training in data.trainings(stage, balanced=True, unlabeled=pudi.unlabeled):
        drawn, known = evidence[training.rows], data.known[training.rows]
        vectors = PudiFeatures.select(drawn, known, pudi.features_per_group).vectors(drawn)
        sets = np.array(GROUPS)[pudi.groups(distances_between(vectors), known)]
        model = {"fold": training.fold + 1, "draw": training.draw + 1}
        tables.append(pd.DataFrame({**model, "gene": evidence.genes[training.rows], "set": sets}))
    return pd.concat(tables)
