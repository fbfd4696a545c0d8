"""How much each source counts, learned from a sample of the training genes."""

from concurrent.futures import Executor

import numpy as np

from genelore.function.ensemble.members import TrainingGenes, label_components
from genelore.function.ensemble.ridge import KernelWeights, regularised_inverse, source_kernels

GENES, COMPONENTS, STEPS = 1000, 96, 8
FIRST_WEIGHT, FIRST_STEP = 0.5, 0.6


def weigh_sources(training: TrainingGenes, pool: Executor) -> tuple[KernelWeights, dict[str, float]]:
    """The kernel weights with the least leave-one-out error, and the error that each source saves."""
    _, one_per_group = np.unique(training.groups, return_index=True)
    sample = training[np.sort(one_per_group)[:GENES]]
    targets = label_components(sample.labels, COMPONENTS)
    by_source = {name: source_kernels(view, view) for name, view in sample.views.items()}
    owners = np.repeat(list(by_source), [len(kernels) for kernels in by_source.values()])
    kernels = np.concatenate(list(by_source.values()))
    weights = _best_weights(kernels, targets)
    order = np.random.default_rng(0).permutation(len(sample))

    def error_with(intact: np.ndarray) -> float:
        """The other kernels are shuffled. Removing them would also remove the smoothing that they add."""
        kernel, others = np.tensordot([weights * intact, weights * ~intact], kernels, 1)
        return _leave_one_out(kernel + others[order][:, order], targets)[2].sum(dtype=float)

    # Measured both alone and on top of the others, so that two copies of a source share the credit.
    chance, best = pool.map(error_with, (np.zeros(len(owners), bool), np.ones(len(owners), bool)))
    gains = {}
    for name in by_source:
        alone, without = pool.map(error_with, (owners == name, owners != name))
        gains[name] = chance - alone + without - best
    weights_by_source = {name: weights[owners == name] for name in by_source}
    return weights_by_source, {name: max(gain, 0) for name, gain in gains.items()}


def _best_weights(kernels: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """Moves each log weight against the sign of its slope, by a step that halves whenever that sign turns."""
    weights = np.full(len(kernels), FIRST_WEIGHT, dtype=np.float32)
    steps, signs = np.full_like(weights, FIRST_STEP), np.zeros_like(weights)
    for _ in range(STEPS):
        inverse, residuals, errors = _leave_one_out(np.tensordot(weights, kernels, 1), targets)
        diagonal = inverse.diagonal()[:, None]
        slope_by_cell = inverse @ (
            errors / diagonal * inverse - residuals / diagonal @ (residuals * diagonal).T
        )
        previous, signs = signs, np.sign(np.tensordot(kernels, slope_by_cell))
        steps[previous * signs < 0] /= 2
        weights *= np.exp(-signs * steps)
    return weights


def _leave_one_out(kernel: np.ndarray, targets: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The inverse, the residuals, and each gene's squared error."""
    inverse = regularised_inverse(kernel)
    residuals = inverse @ targets / inverse.diagonal()[:, None]
    return inverse, residuals, np.square(residuals).sum(axis=1, keepdims=True)
