import numpy as np
import pytest

from genelore.evaluation.cafa import THRESHOLDS
from genelore.evaluation.threshold_counts import count_at_thresholds


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("thresholds", [THRESHOLDS, np.array([-0.5, 0, 1e-6, 2e-6, 0.25, 0.5, 1, 1.5])])
def test_counts_equal_plain_comparisons_even_on_a_threshold(thresholds, dtype):
    rng = np.random.default_rng(0)
    on = thresholds.astype(dtype)
    values = np.concatenate(
        [on, np.nextafter(on, -9), np.nextafter(on, 9), rng.uniform(-1, 2, 200).astype(dtype)]
    )
    scores, labels = rng.choice(values, (150, 40)), rng.random((150, 40)) < 0.3

    (counts,) = count_at_thresholds([(labels, scores)], thresholds, [np.ones(40)])

    called = scores[:, :, None] >= thresholds
    np.testing.assert_array_equal(counts.called, called.sum(axis=1))
    np.testing.assert_array_equal(counts.correct, (called & labels[:, :, None]).sum(axis=1))
