import conllu
import pytest
from lxml import etree
from rdflib import Graph

from annotation.planning.sampling import Chosen
from lexapp.entries.differences import since_last_edition
from lexapp.entries.editing import add_entry, edit_entry, merge_entries, set_example
from lexapp.entries.roles.starting import cancel_patterns, start_patterns
from lexapp.errors import InputError
from lexapp.lexicons.lexicon import Entry
from lexapp.progress import no_progress
from lexapp.projects.kinds.frames import FRAMES
from lexapp.projects.models import Membership, ResourceType, Run
from lexapp.projects.resources.local_files import add_paths
from lexapp.projects.runs.methods import PARALLEL
from lexapp.projects.runs.starting import RunPlan, delete_run, start_run
from tests.api.scripts import Script
from tests.campaigns import start_campaign
from tests.entries.readers import framenet, unpacked
from tests.entries.test_editions import published

PLAIN = "SUJ:NP=Speaker,OBJ:NP=Message"
DATIVE = f"{PLAIN},AOBJ:PP[à]=Addressee"
MAYOR = "Le maire a promis une nouvelle école aux habitants."
MENDED = [
    {"role": "Speaker", "start": 0, "end": 8, "slot": "SUJ:NP"},
    {"role": "Place", "start": 37, "end": 50, "slot": "à"},
]


def patterns(api, entry):
    return {
        each["name"]: (each["lines"], each["standing"])
        for each in api.get(f"entries/{entry.id}/")["patterns"]
    }


def mayor_line(api, entry):
    return next(each for each in api.rows(f"entries/{entry.id}/lines/") if each["text"] == MAYOR)


def correct(api, entry, labels, status=None, revision=None):
    line, revision = mayor_line(api, entry), entry.revision if revision is None else revision
    address = f"entries/{entry.id}/roles/{line['run']}/{line['keyword']}/"
    return api.put(address, status, revision=revision, labels=labels)


def judge(api, entry, pattern, verdict, status=None):
    return api.post(f"entries/{entry.id}/patterns/", status, pattern=pattern, verdict=verdict)


def run_again(lead, run):
    return start_run(
        lead, run.project, RunPlan(PARALLEL, {"corpus": run.corpus, "framenet": run.framenet}), no_progress
    )


def test_a_sense_is_counted_in_its_own_lines_and_each_count_opens_them(lead, promettre):
    api, omen = Script(lead), promettre.project.entries.get(frame="Omen")
    found = patterns(api, promettre)
    assert list(found)[:2] == [PLAIN, DATIVE]
    for name, (count, standing) in found.items():
        assert (len(api.rows(f"entries/{promettre.id}/lines/", pattern=name)), standing) == (
            count,
            "automatic",
        )
    own, other = (
        {each["text"] for each in api.rows(f"entries/{entry.id}/lines/")} for entry in (promettre, omen)
    )
    assert (MAYOR in own, bool(other), own & other) == (True, True, set())
    compared = api.get(f"projects/{omen.project_id}/lexicon/frame/roles/", frame="Commitment")
    for role in compared["words"][0]["roles"]:
        for way in role["ways"]:
            assert (
                len(api.rows(f"entries/{promettre.id}/lines/", role=role["role"], slot=way["slot"]))
                == way["lines"]
            )
    assert {each["name"]: each["lines"] for each in compared["english"]} == {"commitment.n": 2, "swear.v": 3}


def test_no_new_run_overwrites_a_leads_word(lead, promettre, french_run):
    api = Script(lead)
    judge(api, promettre, PLAIN, "confirmed")
    judge(api, promettre, DATIVE, "rejected")
    correct(api, promettre, MENDED)
    before = patterns(api, promettre)
    assert before["SUJ:NP=Speaker,AOBJ:PP[à]=Place"] == (1, "corrected")
    assert (before[PLAIN][1], before[DATIVE][1]) == ("confirmed", "rejected")
    run_again(lead, french_run)
    start_patterns(lead, promettre.project, wait_with=no_progress)
    assert patterns(api, promettre) == before
    with pytest.raises(InputError, match="roles"):
        delete_run(lead, french_run)
    correct(api, promettre, None)
    history = judge(api, promettre, DATIVE, "open")["history"]
    assert patterns(api, promettre)[DATIVE] == (before[DATIVE][0] + 1, "automatic")
    assert [each["action"] for each in history][:3] == ["pattern_reopened", "roles_reset", "roles_corrected"]
    assert {each["field"]: each["after"] for each in history[2]["revisions"]}[
        "roles"
    ] == "Speaker as subject: Le maire; Place with “à”: aux habitants"


def test_two_leads_overwrite_nothing(lead, promettre):
    api, read = Script(lead), promettre.revision
    correct(api, promettre, MENDED)
    assert "Place" in correct(api, promettre, [], 409, read)["detail"]
    assert mayor_line(api, promettre)["labels"][1]["role"] == "Place"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"role": "Goods"}, "has no element"),
        ({"end": 500}, "holds no word"),
        ({"start": 3}, "in two spans"),
        ({"slot": "SUJ:NP,OBJ:NP"}, "more than one slot"),
        ({"slot": "a=b"}, "is not a slot"),
    ],
)
def test_bad_roles_change_nothing(lead, promettre, change, cause):
    revision = promettre.revision
    assert cause in correct(Script(lead), promettre, [MENDED[0], MENDED[1] | change], 400)["detail"]
    assert promettre.revision == revision


def test_roles_stay_with_their_frame_and_follow_a_merge(lead, promettre):
    api = Script(lead)
    correct(api, promettre, MENDED)
    before = patterns(api, promettre)
    edit_entry(lead, promettre, promettre.revision, frame="Giving")
    assert patterns(api, promettre) == {}
    edit_entry(lead, promettre, promettre.revision, frame="Commitment")
    merge_entries(
        lead, promettre, into := add_entry(lead, promettre.project, Entry("Commitment", "promètre", "v"))
    )
    assert patterns(api, into) == before


def test_lines_go_with_their_run_but_verdicts_stay(lead, promettre, french_run):
    judge(Script(lead), promettre, PLAIN, "confirmed")
    promettre.examples.all().delete()
    delete_run(lead, french_run)
    assert patterns(Script(lead), promettre) == {PLAIN: (0, "confirmed")}


def test_one_search_at_a_time_and_the_last_result_holds_meanwhile(lead, promettre):
    api, address = Script(lead), f"projects/{promettre.project_id}/lexicon/patterns/"
    assert api.post(address, 202)["active"]
    assert "already" in api.post(address, 400)["detail"]
    cancel_patterns(lead, promettre.project)
    assert (api.get(address)["state"], PLAIN in patterns(api, promettre)) == ("cancelled", True)


def test_an_edition_carries_roles_and_says_which_are_automatic(lead, promettre, tmp_path, monkeypatch):
    api = Script(lead)
    published(api, promettre.project, "0")
    correct(api, promettre, MENDED)
    judge(api, promettre, DATIVE, "rejected")
    assert [each.before for each in since_last_edition(promettre.project)] == [{"roles": ""}]
    kept = {name: each for name, each in patterns(api, promettre).items() if name != DATIVE}
    files = published(api, promettre.project)[1]

    exemplars = {
        each.text: each
        for each in framenet(files["framenet.zip"], tmp_path, monkeypatch).lu(promettre.id).exemplars
    }
    assert sum(bool(each.FE[0]) for each in exemplars.values()) == sum(count for count, _ in kept.values())
    assert exemplars[MAYOR].FE[0] == [(0, 8, "Speaker"), (37, 50, "Place")]
    assert [each[2] for each in (*exemplars[MAYOR].GF, *exemplars[MAYOR].PT)] == ["Ext", "Dep", "NP", "PP"]
    statuses = {text: each.annotationSet[1].status for text, each in exemplars.items()}
    assert (statuses.pop(MAYOR), set(statuses.values())) == ("MANUAL", {"AUTO_APP"})
    unit = etree.parse(tmp_path / f"framenet/lu/lu{promettre.id}.xml")
    rows = unit.findall(".//{*}FEGroupRealization/{*}pattern")
    assert sorted((len(row.findall("{*}annoSet")), row.get("status")) for row in rows) == sorted(
        kept.values()
    )
    assert {each.get("ID") for each in unit.iter("{*}annoSet")} <= {
        each.get("ID") for each in unit.iter("{*}annotationSet")
    }

    links = (
        Graph()
        .parse(data=files["lexicon.ttl"], format="turtle")
        .query(
            """SELECT ?role ?slot ?standing WHERE { ?map synsem:ontoMapping/^ontolex:sense ?word ; synsem:submap ?link .
        ?link ontolex:reference/rdfs:label ?role ; synsem:objOfProp ?argument ; skos:editorialNote ?standing .
        ?word synsem:synBehavior/synsem:synArg ?argument . ?argument skos:notation ?slot }"""
        )
    )
    assert {tuple(map(str, row)) for row in links} >= {
        ("Place", "AOBJ:PP[à]", "corrected"),
        ("Message", "OBJ:NP", "automatic"),
    }

    sentences = {each.metadata["text"]: each for each in conllu.parse(files["examples.conllu"].decode())}
    roles = [token["misc"]["Role"] for token in sentences[MAYOR] if "Role" in (token["misc"] or {})]
    assert roles == ["B-Speaker", "I-Speaker", "B-Place", "I-Place", "I-Place"]
    assert sentences.pop(MAYOR).metadata["roles_automatic"] == "no"
    assert {
        each.metadata["roles_automatic"] for each in sentences.values() if "pattern" in each.metadata
    } == {"yes"}

    [page] = (path.read_text() for path in unpacked(files["site.zip"], tmp_path / "site").glob("words/*"))
    assert ("automatic roles" in page, "Place</b> aux habitants" in page) == (True, True)
    assert f"{PLAIN} ({kept[PLAIN][0]}, automatic)" in files["lexicon.tsv"].decode()
    assert DATIVE not in files["lexicon.tsv"].decode()


def test_valency_frames_show_only_to_those_who_may_see_them(lead, annotator, viewer, promettre, valency_run):
    verbs = valency_run.project
    for frame in ("SUJ:NP,OBJ:NP", "SUJ:NP,POBJ:PP[sur]"):
        add_entry(lead, verbs, Entry(frame, "promettre", "v"))
    address = f"entries/{promettre.id}/valency/"
    [beside] = Script(lead).rows(address)
    assert [[each["pattern"] for each in frame["patterns"]] for frame in beside["frames"]] == [[PLAIN], []]
    assert DATIVE in [each["pattern"] for each in beside["lacking"]]
    Membership.objects.filter(project=verbs, user=viewer).delete()
    assert Script(viewer).rows(address) == []
    start_campaign(lead, valency_run, Chosen(["promettre"]), afresh=True)
    [withheld] = Script(annotator).rows(address)
    assert (len(withheld["frames"]), withheld["partial"]) == (1, True)


def test_without_a_parser_the_project_says_so_and_roles_can_be_set_by_hand(
    lead, promettre, client_as, monkeypatch
):
    monkeypatch.setattr("lexapp.entries.roles.starting.has_parses", lambda text: False)
    project = promettre.project
    project.pattern_runs.all().delete()
    type(project).objects.update(language="eu")
    api = Script(lead)
    assert "spaCy has none" in api.post(f"projects/{project.id}/lexicon/patterns/", 400)["detail"]
    assert "spaCy has none" in client_as(lead).get(promettre.get_absolute_url()).text
    api.put(
        f"entries/{promettre.id}/roles/{Run.objects.get().id}/3/", revision=promettre.revision, labels=MENDED
    )
    assert list(patterns(api, promettre).values()) == [(1, "corrected")]


def test_raw_text_is_parsed_for_the_chosen_lines_alone(language_models, lead, new_project, french_run, write):
    project, corpus = new_project(FRAMES, "fr"), french_run.analysed
    sides = {
        name: [write(f"{name}.txt", "\n".join(map(text.printed, range(len(text)))))]
        for name, text in {"source": corpus.source, "target": corpus.text}.items()
    }
    inputs = {
        "corpus": add_paths(lead, project, ResourceType.PARALLEL, sides, "Raw"),
        "framenet": add_paths(
            lead, project, ResourceType.FRAMENET, {"content": [french_run.framenet.release_path]}, "FN"
        ),
    }
    run = start_run(lead, project, RunPlan(PARALLEL, inputs), no_progress)
    entry = add_entry(lead, project, Entry("Commitment", "promettre", "v"))
    set_example(lead, entry, run, 3, chosen=True)
    assert start_patterns(lead, project, wait_with=no_progress).parser.startswith("fr_core_news")
    labels = mayor_line(Script(lead), entry)["labels"]
    assert [MAYOR[each["start"] : each["end"]] for each in labels][:1] == ["Le maire"]
