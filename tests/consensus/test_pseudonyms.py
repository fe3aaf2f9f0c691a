import pytest

from annotation.pseudonyms import Pseudonyms
from lexapp.projects.models import User


@pytest.fixture
def named(lead, pair, viewer):
    names = {lead: "Anna Li", pair[0]: "Anna van Müller", pair[1]: "Éloïse Roy-Petit", viewer: "王芳"}
    for user, name in names.items():
        User.objects.filter(id=user.id).update(name=name)
    User.objects.filter(id=pair[1].id).update(username="eroy7", email="e.roy@example.org")


def test_a_name_is_found_however_it_is_written(campaign, pair, named):
    hide = Pseudonyms(campaign.project, {pair[0].id: "ONE", pair[1].id: "TWO"}).in_text
    expected = {
        "as Anna van Müller says": "as ONE says",
        "MÜLLER, Mueller, muller, Mu\u0308ller": "ONE, ONE, ONE, ONE",
        "Müllers Urteil, d’Eloise, Roy's": "ONEs Urteil, d’TWO, TWO's",
        "@eroy7 or e.roy@example.org": "@TWO or TWO",
        "Anna and Li": "[name] and [name]",
        "问王芳吧, Royさん": "问[name]吧, TWOさん",
    }
    assert {text: hide(text) for text in expected} == expected
    untouched = "a van, a royal annal, li, the lead and the annotator"
    assert hide(untouched) == untouched
