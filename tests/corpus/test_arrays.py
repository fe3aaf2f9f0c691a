import numpy as np
import pytest

from lexapp.corpus.arrays import counts_of, stable_order


@pytest.mark.parametrize("rows", [0, 1, 70_000])
@pytest.mark.parametrize("limits", [[1], [50], [7, 300], [2**40, 2**30]])
def test_a_stable_order_is_that_of_lexsort(rows, limits):
    keys = [np.random.default_rng(limit).integers(limit, size=rows) for limit in limits]
    assert stable_order(*keys).tolist() == np.lexsort(keys[::-1]).tolist()


def test_counts_include_what_never_occurs():
    assert counts_of(np.array([2, 0, 2], np.int32), 4).tolist() == [1, 0, 2, 0]
