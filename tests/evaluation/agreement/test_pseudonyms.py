import pytest
from django.urls import reverse

from annotation.adjudication.decisions import add_remark, hide_names
from annotation.models import Campaign
from annotation.pseudonyms import Pseudonyms
from evaluation.gold.release import release
from lexapp.accounts.models import User
from tests.annotation.answers import answer, content, items_of
from tests.annotation.imports.tables import load, table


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


@pytest.mark.parametrize("ending", ["csv", "json"])
def test_a_numbered_download_holds_no_name(lead, campaign, pair, named, client_as, ending):
    Campaign.objects.filter(id=campaign.id).update(name="Müller’s round")
    item = items_of(campaign)[0]
    answer(item, pair, "cc", comment="Roy asked Zofia (ZK)", corrected_lemma="ask Müller")
    load(lead, campaign, table(["ZK"], (item, "correct")), names={"ZK": "Zofia"})
    url = reverse("agreement_download", args=[campaign.id])
    response = client_as(lead).get(url, {"anonymised": "on", "format": ending})
    text = content(response).decode()
    assert "annotator 2 asked annotator 3 (annotator 3)" in text
    assert "ller" not in text + response["Content-Disposition"]
    assert b"Roy asked" in content(client_as(lead).get(url))


def test_a_gold_standards_downloads_and_hidden_names_hold_none(lead, campaign, pair, named, client_as):
    item = items_of(campaign)[0]
    answer(item, pair, "cc", comment="as Roy said")
    add_remark(lead, item, "ask Roy")
    hide_names(lead, campaign, True)
    client, gold = client_as(lead), release(lead, campaign)
    assert b"as [name] said" in content(client.get(reverse("gold_download", args=[gold.id, "items", "csv"])))
    assert "Roy" not in client.get(reverse("case", args=[campaign.id, item.id])).text
