import json
import zlib
from itertools import compress, count

import pytest

from annotation.adjudication.consensus import Correction
from annotation.adjudication.decisions import decide
from annotation.planning.sampling import Cells, Chosen, RandomItems
from evaluation.gold.reading import listed_entries
from evaluation.gold.release import release
from evaluation.reports.choosing import entries_behind
from evaluation.reports.exhibits import Absent
from lexapp.files.export import write_table
from lexapp.induction.valency.settings import is_tuning_verb
from lexapp.lexicons.lexicon import Entry, Lexicon, table_entries
from lexapp.projects.models import Resource, ResourceType
from lexapp.scoring.tuning import valency_digests


def label(entry):
    if entry.frame == "SUJ:NP,OBJ:NP":
        return "present"
    return "present" if zlib.crc32(f"{entry.lemma} {entry.frame}".encode()) % 3 else "missing"


def kept(run):
    return list(compress(run.induction.entries(), run.induction.candidates["kept"].to_pylist()))


def figures(row):
    return [row.values[name].value for name in ("precision", "recall", "f1")]


@pytest.fixture
def reference(valency_run):
    return valency_run.project.resources.get(name="Sample reference")


@pytest.fixture
def dv_plus(valency_run, reference, gold_of):
    return gold_of(valency_run, Cells(12, reference=reference), label)


@pytest.fixture
def on_the_command_line(command, tmp_path):
    def scored(entries, reference):
        for name, listed in [("lexicon.tsv", entries), ("reference.tsv", reference)]:
            write_table(tmp_path / name, ["frame", "lemma"], [entry[:2] for entry in listed])
        printed = json.loads(command("score", "lexicon.tsv", "--reference", "reference.tsv", "--json").stdout)
        return [printed[name] for name in ("precision", "recall", "f1")]

    return scored


def test_the_figures_are_those_of_lexapp_score(valency_run, reference, dv_plus, report, on_the_command_line):
    for against in (reference, dv_plus.resource):
        row = report(valency_run, against).exhibit("scores").row("default")
        assert figures(row) == on_the_command_line(kept(valency_run), against.lexicon.entries)
    small = valency_run.project.resources.get(name="Small sample lexicon")
    row = report(valency_run, reference).exhibit("lexicons").row(f"lexicon-{small.id}")
    assert figures(row) == on_the_command_line(small.lexicon.entries, reference.lexicon.entries)


def test_a_corrected_lemma_scores_as_in_the_exported_dv_plus(
    lead, valency_run, reference, dv_plus, report, on_the_command_line
):
    items = dv_plus.campaign.items
    added = table_entries(listed_entries(dv_plus, "added"))
    moved = next(entry for entry in added if entry in kept(valency_run))
    other = items.exclude(lemma__in=items.filter(frame=moved.frame).values("lemma")).first()
    decide(lead, items.get(**moved._asdict()), "present", correction=Correction(other.lemma))
    gold = release(lead, dv_plus.campaign)
    before, after = (report(valency_run, each).exhibit("scores").row("default") for each in (dv_plus, gold))
    assert figures(after) == on_the_command_line(kept(valency_run), gold.resource.lexicon.entries)
    assert after.values["true_positives"] == before.values["true_positives"] - 1


def test_the_runs_own_threshold_and_the_baseline_stand_in_the_curve(valency_run, reference, report):
    found = report(valency_run, reference)
    scores, along = found.exhibit("scores"), found.exhibit("thresholds")
    assert figures(along.row("0.03")) == figures(scores.row("default"))
    assert along.row("0.5").values["listed"] < along.row("0.03").values["listed"]
    baseline = scores.row("baseline").values
    assert baseline["listed"] == 3 * baseline["verbs"]
    (point,) = dict(found.exhibit("curve").series)["Constant baseline"]
    assert point.precision == baseline["precision"].value


def test_lexicons_stand_side_by_side_at_one_level_of_detail(valency_run, add_reference, report, lead):
    project, (verb, other) = valency_run.project, sorted({entry.lemma for entry in kept(valency_run)})[:2]
    project.resources.filter(type="reference").update(confirmed=False)
    header = ("lemma", "frame")
    rows = [(verb, "SUJ:NP,POBJ:PP[sur]"), (verb, "SUJ:Ssub"), (other, "SUJ:NP")]
    reference = add_reference(project, "Exact", rows, header)
    rows = [(verb, "SUJ:NP,POBJ:PP"), (verb, "SUJ:VPinf"), ("zézayer", "SUJ:NP")]
    row_id = f"lexicon-{add_reference(project, 'Coarse', rows, header).id}"
    found = report(valency_run, reference)

    table = found.exhibit("lexicons")
    values = table.row(row_id).values
    assert "coarse detail" in table.scope
    assert (values["all_verbs"], values["verbs"], values["coverage"]) == (2, 1, 0.5)
    assert figures(table.row(row_id)) == [0.5, 0.5, 0.5]
    assert [row.values["verbs"] for row in found.exhibit("common-verbs").rows] == [1, 1, 1]
    overlap = found.exhibit("overlap")
    assert overlap.row(row_id).values["reference"] == 1
    (own_entry,), (own_verb,) = (
        entries_behind(lead, overlap, row_id, name)[1] for name in ("own_entries", "own_verbs")
    )
    assert (own_entry.entry.frame, own_verb.entry.lemma) == ("SUJ:VPinf", "zézayer")


def test_dv_stands_beside_dv_plus_pooled_and_weighted_by_cell(valency_run, reference, dv_plus, report):
    table = report(valency_run, reference).exhibit("amended")
    assert {row.values["verbs"] for row in table.rows} == {12}
    assert figures(table.row("dv-plus-default")) == figures(
        report(valency_run, dv_plus).exhibit("scores").rows[0]
    )
    assert figures(table.row("dv-default")) != figures(table.row("dv-plus-default"))
    assert None not in figures(table.row("dv-plus-baseline"))

    right = listed = 0
    for cell in report(valency_run, dv_plus).exhibit("cells").rows:
        weight = dv_plus.strata[cell.title.lower()] / cell.values["verbs"]
        right += weight * cell.values["true_positives"]
        listed += weight * cell.values["listed"]
    assert table.row("dv-plus-weighted").values["precision"].value == pytest.approx(right / listed)


def test_a_verb_that_is_left_no_frame_still_counts_against_the_run(valency_run, reference, gold_of, report):
    gold = gold_of(valency_run, Cells(9, reference=reference), lambda entry: "missing")
    values = report(valency_run, gold).exhibit("scores").row("default").values
    assert (values["verbs"], values["precision"].value, values["recall"].value) == (9, 0, None)


def test_dv_is_not_scored_against_the_gold_standard_made_from_it(valency_run, reference, dv_plus, report):
    titles = [row.title for row in report(valency_run, dv_plus).exhibit("lexicons").rows]
    assert titles == [valency_run.name, "Small sample lexicon", "Constant baseline"]


def test_without_dv_plus_the_report_says_how_to_get_it(valency_run, reference, report):
    exhibit = report(valency_run, reference).exhibit("amended")
    assert isinstance(exhibit, Absent)
    assert "3×3" in exhibit.advice


def test_random_candidates_score_the_run_but_not_the_baseline(valency_run, gold_of, report):
    table = report(valency_run, gold_of(valency_run, RandomItems(40), label)).exhibit("scores")
    assert None not in figures(table.row("default"))
    assert table.row("baseline").values["precision"].value is None
    assert any("upper bounds" in note for note in table.notes)


def test_against_dicovalence_the_held_out_verbs_are_scored_apart(
    valency_run, report, lead, add_reference, tuned_on
):
    verbs = sorted({entry.lemma for entry in kept(valency_run)})[:12]
    # A verb that the run lacks, and that is among those by which the reference is known.
    probe = next(
        entry for number in count() if valency_digests([entry := Entry("SUJ:NP", f"v{number}", "v")])
    )
    reference = add_reference(
        valency_run.project, "Renamed", [probe, *(("SUJ:NP", verb, "v") for verb in verbs)]
    )
    tuned_on("Dicovalence", valency_digests(reference.lexicon.entries))
    _, lines = entries_behind(lead, report(valency_run, reference).exhibit("scores"), "held-out", "verbs")
    assert (
        [line.entry.lemma for line in lines] == [verb for verb in verbs if not is_tuning_verb(verb)] != verbs
    )


def test_a_present_frame_that_dv_plus_holds_as_a_place_is_correct_at_coarse_detail(
    lead, valency_run, gold_of, report
):
    verb = kept(valency_run)[0].lemma
    place, dative = (Entry(f"SUJ:VPinf,{slot}", verb, "v") for slot in ("POBJ:PP[loc]", "AOBJ:PP[à]"))
    amended, other = (
        Resource.objects.create(
            project=valency_run.project,
            type=ResourceType.REFERENCE,
            created_by=lead,
            state="done",
            confirmed=True,
        )
        for _ in range(2)
    )
    Lexicon([place], "Table").save(amended.lexicon_path)
    Lexicon([dative, Entry("SUJ:NP,ATB:XP", "ailleurs", "v")], "Table").save(other.lexicon_path)
    gold = gold_of(valency_run, Chosen([verb], reference=amended, compared=[other]), lambda entry: "present")
    row = report(valency_run, gold.resource).exhibit("lexicons").row(f"lexicon-{other.id}")
    assert row.values["precision"].value == 1


def test_the_verbs_that_a_run_lacks_are_misses_in_a_row_of_their_own(valency_run, add_reference, report):
    verb = kept(valency_run)[0].lemma
    own = [(verb, entry.frame) for entry in kept(valency_run) if entry.lemma == verb]
    rows = [*own, ("zézayer", "SUJ:NP"), ("zozoter", "SUJ:NP")]
    reference = add_reference(valency_run.project, "Wide", rows, ("lemma", "frame"))
    table = report(valency_run, reference).exhibit("scores")
    assert figures(table.row("default")) == [1, 1, 1]
    assert figures(table.row("all-verbs"))[:2] == pytest.approx([1, len(own) / len(rows)])


def test_beside_a_coarse_lexicon_the_baseline_keeps_the_frames_that_were_judged(
    valency_run, add_reference, gold_of, report
):
    project, header = valency_run.project, ("lemma", "frame")
    project.resources.filter(type="reference").update(confirmed=False)
    verbs = sorted({entry.lemma for entry in kept(valency_run)})[:9]
    commonest = ["SUJ:NP", "SUJ:NP,OBJ:NP", "SUJ:NP,AOBJ:PP[à]"]
    # Once their prepositions are dropped, these outnumber the third.
    obliques = [f"SUJ:Ssub,POBJ:PP[{name}]" for name in ("sur", "pour", "avec")]
    rows = [(verb, frame) for verb in verbs[:5] for frame in commonest]
    rows += [(verb, obliques[number % 3]) for number, verb in enumerate(verbs[1:], 1)]
    exact = add_reference(project, "Exact", rows, header)
    coarse = add_reference(project, "Coarse", [(verb, "SUJ:NP,ATB:XP") for verb in verbs], header)
    gold = gold_of(
        valency_run,
        Chosen(verbs[:3], reference=exact, compared=[coarse]),
        lambda entry: "present" if entry.frame in commonest[:2] else "missing",
    )
    for name in ("lexicons", "common-verbs"):
        baseline = report(valency_run, gold).exhibit(name).row("baseline")
        assert (baseline.values["unjudged"], figures(baseline)) == (0, pytest.approx([2 / 3, 1, 0.8]))


def test_a_baseline_frame_that_dv_plus_holds_as_a_place_is_not_unjudged(
    valency_run, add_reference, gold_of, report
):
    first, *others = sorted({entry.lemma for entry in kept(valency_run)})[:3]
    rows = [(first, "SUJ:VPinf,POBJ:PP[loc]"), *((verb, "SUJ:VPinf,AOBJ:PP[à]") for verb in others)]
    exact = add_reference(valency_run.project, "Exact", rows, ("lemma", "frame"))
    gold = gold_of(valency_run, Chosen([first], reference=exact), lambda entry: "present")
    values = report(valency_run, gold).exhibit("scores").row("baseline").values
    assert (values["unjudged"], values["precision"].value) == (0, 1)


def test_weighted_figures_name_the_cells_that_they_stand_for(valency_run, reference, gold_of, report):
    gold = gold_of(valency_run, Cells(9, reference=reference), label, limit=20)
    found = report(valency_run, gold)
    cells = found.exhibit("cells").rows
    weights = [gold.strata[cell.title.lower()] / cell.values["verbs"] for cell in cells]
    right, listed = (
        sum(weight * cell.values[name] for weight, cell in zip(weights, cells, strict=True))
        for name in ("true_positives", "listed")
    )
    for name, row_id in [("scores", "weighted"), ("amended", "dv-plus-weighted")]:
        table = found.exhibit(name)
        assert table.row(row_id).values["precision"].value == pytest.approx(right / listed)
        assert table.row(row_id).title.endswith(f"({len(cells)} of 9 cells)")
        assert any(f"of the {sum(gold.strata.values())} verbs" in note for note in table.notes)
