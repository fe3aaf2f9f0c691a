import contextlib

import pytest
from hypothesis import given, strategies

from lexapp.errors import InputError
from lexapp.lexicons.lexicon import Entry
from lexapp.lexicons.verdicts import judged_scope, read_verdicts

ITEMS = """frame,lemma,pos,label,judged_lemma,judged_pos,group_settled
Giving,übergeben,v,correct,geben,v,yes
Giving,null,n,alignment,null,n,yes
Giving,spenden,v,,spenden,v,yes
Request,bitten,v,correct,bitten,v,no
"""
GIVE, NULL = Entry("Giving", "geben", "v"), Entry("Giving", "null", "n")


def test_only_whole_frames_are_scored_and_in_the_form_that_was_judged(write):
    verdicts = read_verdicts(write("items.csv", ITEMS))
    assert verdicts == {GIVE: True, NULL: False}
    scope = judged_scope([Entry("GIVING", "geben"), NULL, Entry("Giving", "spenden", "v")], verdicts)
    assert (scope.keys, scope.reference) == ([GIVE, NULL, None], {GIVE})
    assert read_verdicts(write("lexicon.csv", "frame,lemma,label\nGiving,geben,correct\n")) == {}
    with pytest.raises(InputError, match="all settled"):
        read_verdicts(write("open.csv", ITEMS.replace("yes", "no")))


@given(start=strategies.integers(0, len(ITEMS)), noise=strategies.binary(max_size=8))
def test_a_mangled_table_ends_in_a_result_or_our_own_error(tmp_path_factory, start, noise):
    path = tmp_path_factory.mktemp("verdicts") / "items.csv"
    path.write_bytes(ITEMS.encode()[:start] + noise + ITEMS.encode()[start + 4 :])
    with contextlib.suppress(InputError):
        assert isinstance(read_verdicts(path), dict)
