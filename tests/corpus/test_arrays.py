import numpy as np
import pytest

from lexapp.corpus.arrays import counts_of, distinct_rows, stable_order


@pytest.mark.parametrize("rows", [0, 1, 70_000])
@pytest.mark.parametrize("limits", [[1], [50], [7, 300], [2**40, 2**30]])
def test_a_stable_order_is_that_of_lexsort(rows, limits):
    keys = [np.random.default_rng(limit).integers(limit, size=rows) for limit in limits]
    assert stable_order(*keys).tolist() == np.lexsort(keys[::-1]).tolist()


@pytest.mark.parametrize("rows", [0, 1, 5_000])
@pytest.mark.parametrize("largest", [0, 1, 2**15, 2**31 - 1])
def test_distinct_rows_are_numbered_as_they_first_occur(rows, largest):
    table = np.random.default_rng(rows).choice([0, largest], (rows, 7)).astype(np.int32)
    seen = {}
    expected = [seen.setdefault(tuple(row), len(seen)) for row in table.tolist()]
    examples, numbers = distinct_rows(table.T)
    assert numbers.tolist() == expected
    assert list(map(tuple, table[examples].tolist())) == list(seen)


def test_counts_include_what_never_occurs():
    assert counts_of(np.array([2, 0, 2], np.int32), 4).tolist() == [1, 0, 2, 0]
