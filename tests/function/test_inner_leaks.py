"""On shuffled labels, what the stack learns from must be at chance. A planted leak shows that the test sees one."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from made_up_evidence import family_study
from scipy import sparse
from sklearn.metrics import roc_auc_score

from genelore.function.ensemble.closest_genes import ClosestGenes
from genelore.function.ensemble.encoders import ENCODERS
from genelore.function.ensemble.forest import Forest
from genelore.function.ensemble.members import TrainingGenes
from genelore.function.ensemble.neural import Neural
from genelore.function.ensemble.ridge import Ridge
from genelore.function.ensemble.votes import Votes

EVIDENCE, FAMILY_LABELS = family_study(genes=150)
LABELS = np.random.default_rng(0).permuted(np.tile(FAMILY_LABELS, 4), axis=0)
VIEWS = {
    name: ENCODERS[block.kind].fit(block, EVIDENCE).view(block, EVIDENCE)
    for name, block in EVIDENCE.blocks.items()
}
TRAINING = TrainingGenes(VIEWS, sparse.csr_array(LABELS, dtype=np.float32), np.arange(150))
MEMBERS = {
    "ridge": lambda: Ridge.fit(TRAINING, {"proteins": np.ones(1, np.float32)}),
    "votes": lambda: Votes.fit(TRAINING, "proteins.kmers"),
    "closest genes": lambda: ClosestGenes.fit(TRAINING, {"proteins": 1}),
    "forest": lambda: Forest.fit(TRAINING, ["proteins"], 0),
    "neural": lambda: Neural.fit(TRAINING, {"proteins": 1}, 0, ThreadPoolExecutor(1)),
}


@pytest.mark.parametrize("name", MEMBERS)
def test_held_out_scores_are_at_chance_and_a_planted_leak_is_not(name):
    member, held_out = MEMBERS[name]()
    leaked = member.scores(VIEWS, TRAINING)
    assert roc_auc_score(LABELS, held_out.by_term) < 0.55 < roc_auc_score(LABELS, leaked.by_term) - 0.1
