import json
import zlib
from collections import Counter
from itertools import compress

import pytest

from annotation.planning.sampling import Bands, Chosen, Harvest, RandomGroups, RandomItems
from evaluation.reports.choosing import entries_behind, judge_the_rest
from evaluation.reports.exhibits import Absent
from evaluation.reports.frames.assessment import COMBINATIONS
from evaluation.reports.frames.rankings import by_score
from lexapp.files.export import write_table
from lexapp.induction.frames.bands import bands
from lexapp.induction.frames.filters import keep
from lexapp.induction.frames.settings import TUNING_FRAMES
from lexapp.lexicons.lexicon import Entry, table_entries
from lexapp.overview.sample import SAMPLE
from lexapp.progress import no_progress
from lexapp.projects.runs.methods import RERANKED
from lexapp.projects.runs.starting import RunPlan, start_run
from lexapp.scoring.tuning import frame_digests


def label(entry):
    return ("correct", "correct", "polysemy", "alignment")[zlib.crc32(repr(tuple(entry)).encode()) % 4]


def correct(entries):
    return {entry for entry in entries if label(entry) == "correct"}


def passing(run, filter_ids, frames):
    kept = compress(run.induction.entries(), keep(run.induction, filter_ids))
    return {entry for entry in kept if entry.frame in frames}


def sampled(run):
    return set(compress(run.induction.entries(), run.induction.sampled))


def frames_of(gold):
    return set(gold.table["frame"].to_pylist())


def test_every_combination_of_filters_is_scored_as_in_table_6(frame_run, gold_of, report, lead):
    gold = gold_of(frame_run, Bands(2), label)
    table, frames = report(frame_run, gold).exhibit("combinations"), frames_of(gold)
    relevant = correct(passing(frame_run, [], frames))
    assert len(table.rows) == 48
    for row in table.rows:
        kept = passing(frame_run, [rule.id for rule in COMBINATIONS[row.id]], frames)
        labels = Counter(map(label, kept))
        shares = [row.values[name].value for name in ("precision", "polysemy", "alignment", "recall")]
        expected = [labels[name] / len(kept) for name in ("correct", "polysemy", "alignment")]
        assert shares == pytest.approx([*expected, labels["correct"] / len(relevant)])
        assert (row.values["recall"].low is None) == (row.id == "nof")
        assert row.values["precision"].low < row.values["precision"].high
        _, misses = entries_behind(lead, table, row.id, "misses")
        assert {line.entry for line in misses} == relevant - kept
    assert table.row("maxfr").values["listed"] < table.row("nof").values["listed"]


def test_the_bands_tables_count_frames_candidates_and_true_positives(frame_run, gold_of, report):
    gold = gold_of(frame_run, Bands(2), label)
    found, band_of = report(frame_run, gold), bands(frame_run.induction)
    for band in ("high", "medium", "low"):
        frames = {frame for frame in frames_of(gold) if band_of[frame] == band}
        assert found.exhibit("bands").row(band).values["frames"] == Counter(band_of.values())[band]
        assert found.exhibit("sample").row(band).values["candidates"] == len(passing(frame_run, [], frames))
        mean = found.exhibit("band-sizes").row("bd-pos").values[band]
        assert (mean.value, mean.n) == (len(correct(passing(frame_run, ["bd", "pos"], frames))) / 2, 2)
    assert found.exhibit("filters").row("bd-pos").values["paper_f1"] == 0.58


def test_a_curve_ends_at_the_list_that_it_ranks(frame_run, gold_of, report):
    found = report(frame_run, gold_of(frame_run, Bands(2), label))
    curves = dict(found.exhibit("curves").series)
    for title, row_id in [("Default score", "nof"), ("Entropy", "nof"), ("BD POS Entropy_mod", "bd-pos")]:
        end, values = curves[title][-1], found.exhibit("filters").row(row_id).values
        assert (end.precision, end.recall) == pytest.approx(
            (values["precision"].value, values["recall"].value)
        )
    assert curves["Entropy"][0].threshold < curves["Entropy"][-1].threshold
    assert curves["Default score"][0].threshold > curves["Default score"][-1].threshold


def test_a_frames_threshold_does_not_depend_on_its_own_labels(frame_run, gold_of, report):
    frames = sorted(bands(frame_run.induction))[:5]

    def kept_in_first(rule):
        ranking = by_score(report(frame_run, gold_of(frame_run, Chosen(frames), rule)).assessment)
        return {entry for entry in ranking.cross_validated() if entry.frame == frames[0]}

    def with_first(verdict):
        return lambda entry: verdict if entry.frame == frames[0] else label(entry)

    assert kept_in_first(with_first("correct")) == kept_in_first(with_first("alignment")) != set()


def test_a_harvest_gives_no_interval_no_recall_and_no_curve(frame_run, gold_of, report):
    found = report(frame_run, gold_of(frame_run, Harvest(20), label))
    table = found.exhibit("filters")
    values = found.exhibit("default").row("default").values
    assert (values["precision"].n, values["precision"].low, values["recall"].value) == (20, None, None)
    assert "not an estimate" in table.scope
    assert not any(column.published for column in table.columns)
    assert isinstance(found.exhibit("curves"), Absent)
    assert "no estimate" in found.methods


def test_frames_picked_by_hand_give_figures_but_no_interval_or_test(frame_run, gold_of, report):
    found = report(frame_run, gold_of(frame_run, Chosen(sorted(bands(frame_run.induction))[:3]), label))
    recall = found.exhibit("filters").row("nof").values["recall"]
    assert (recall.value, recall.low) == (1, None)
    assert found.exhibit("paired").row("p").values["f1"] is None
    assert "not a random sample" in found.exhibit("paired").finding


def test_random_candidates_estimate_their_own_run(frame_run, gold_of, report):
    gold = gold_of(frame_run, RandomItems(30), label)
    precision = report(frame_run, gold).exhibit("filters").row("nof").values["precision"]
    of_paper = set(table_entries(gold.table)) & passing(frame_run, [], frames_of(gold))
    assert precision.value == pytest.approx(len(correct(of_paper)) / len(of_paper))
    assert precision.low < precision.value < precision.high


def test_a_half_judged_frame_is_left_out(frame_run, gold_of, report):
    sizes = Counter(entry.frame for entry in sampled(frame_run)).most_common(2)
    gold = gold_of(
        frame_run, Chosen([frame for frame, _ in sizes]), label, limit=sum(dict(sizes).values()) - 1
    )
    table = report(frame_run, gold).exhibit("filters")
    assert table.row("nof").values["listed"] in [len(passing(frame_run, [], {frame})) for frame, _ in sizes]
    assert any("1 item unsettled" in note for note in table.notes)


def test_a_follow_up_makes_the_dictionary_comparable(
    frame_run, dictionary_run, gold_of, settle, report, lead
):
    first = gold_of(frame_run, Bands(3), label)
    listed, known = passing(dictionary_run, [], frames_of(first)), set(table_entries(first.table))
    # The dictionary gives no parts of speech, which must not hide what is already judged.
    tagged = {entry[:2]: entry for entry in [*known, *correct(known)]}
    listed = {tagged.get(entry[:2], entry) for entry in listed}
    assert listed & known
    before = report(dictionary_run, first).exhibit("default").rows[0].values
    assert before["unjudged"] == len(listed - known) > 0
    assert before["false_positives"] == len(listed & known) - len(correct(listed & known))

    # The dictionary's unjudged entries may be the corpus run's misses.
    assert report(frame_run, first).exhibit("dictionary").row("nof").values["recall"].value is None

    campaign = judge_the_rest(lead, report(dictionary_run, first))
    assert {item.entry for item in campaign.items.all()} == listed - known
    second = settle(campaign, label)
    assert second.is_estimate
    after = report(frame_run, second).exhibit("dictionary").row(f"run-{dictionary_run.id}").values
    assert after["precision"].value == pytest.approx(len(correct(listed)) / len(listed))
    assert after["recall"].value == pytest.approx(len(correct(listed)) / len(correct(listed | known)))
    # What the dictionary added stays out of Table 6.
    assert report(frame_run, second).exhibit("filters").row("nof").values["recall"].value == 1
    assert "no word alignment" in report(dictionary_run, second).exhibit("filters").row("bd").unavailable


def test_the_overlap_counts_a_references_verbs_among_the_correct(frame_run, gold_of, report, add_reference):
    gold = gold_of(frame_run, RandomGroups(8), label)
    found = correct(passing(frame_run, ["bd", "pos"], frames_of(gold)))
    verb = min(entry for entry in found if entry.pos == "v" and " " not in entry.lemma)
    unsampled = min(bands(frame_run.induction).keys() - frames_of(gold))
    rows = [verb, (verb.frame, "fehlen", "v"), (verb.frame, "Nomen", "n"), (unsampled, "laufen", "v")]
    reference = add_reference(frame_run.project, "By hand", rows)
    values = report(frame_run, gold).exhibit("overlap").row(f"lexicon-{reference.id}").values
    assert (values["verbs"], values["shared"], values["correct"]) == (2, 1, len(found))


def test_the_paired_test_tells_a_real_difference_from_none(frame_run, gold_of, report):
    best = passing(frame_run, ["maxfr"], bands(frame_run.induction))
    gold = gold_of(frame_run, RandomGroups(15), lambda entry: "correct" if entry in best else "polysemy")
    found, (maxfr, unfiltered) = (
        report(frame_run, gold),
        (f"{frame_run.id}:{name}" for name in ("maxfr", "nof")),
    )
    assert "first setting has the higher F" in found.exhibit("paired", maxfr, unfiltered).finding
    assert "second setting has the higher F" in found.exhibit("paired", unfiltered, maxfr).finding
    assert found.exhibit("paired", maxfr, maxfr).row("p").values["f1"] == 1


def test_a_learned_ranking_says_that_it_is_scored_by_folds(frame_run, gold_of, report, lead):
    gold = gold_of(frame_run, RandomGroups(8), label)
    plan = RunPlan(RERANKED, {"reference": gold.resource}, parent=frame_run)
    found = report(start_run(lead, frame_run.project, plan, no_progress), gold)
    assert {"Learned score", "Default score"} <= dict(found.exhibit("curves").series).keys()
    assert any("by folds" in note for note in found.exhibit("thresholds").notes)
    for checksum in (
        frame_run.checksum,
        frame_run.corpus.checksum,
        found.run.checksum,
        gold.resource.checksum,
    ):
        assert checksum in found.methods


def test_against_a_reference_the_figures_are_those_of_lexapp_score(frame_run, report, command, tmp_path):
    reference = frame_run.project.resources.get(type="reference")
    write_table(
        tmp_path / "lexicon.tsv", Entry._fields, passing(frame_run, ["bd", "pos"], bands(frame_run.induction))
    )
    files = ["--reference", SAMPLE / "references/frames-de.tsv", "--framenet", SAMPLE / "framenet"]
    printed = json.loads(command("score", "lexicon.tsv", *files, "--json").stdout)
    values = report(frame_run, reference).exhibit("filters").row("bd-pos").values
    for name in ("precision", "recall", "f1"):
        assert [values[name].value, values[name].low, values[name].high] == [
            printed[name],
            *printed["intervals"][name],
        ]


def test_against_asfalda_the_frames_that_tuned_the_score_are_set_apart(
    frame_run, report, add_reference, tuned_on
):
    frames = bands(frame_run.induction).keys()
    tuned, other = min(frames & TUNING_FRAMES), min(frames - TUNING_FRAMES)
    reference = add_reference(
        frame_run.project, "Renamed", [(frame, "wort", "n") for frame in (tuned, other)]
    )
    tuned_on("ASFALDA", frame_digests(reference.lexicon.entries, TUNING_FRAMES))
    table = report(frame_run, reference).exhibit("default")
    assert [(row.id, row.values["misses"]) for row in table.rows] == [("held-out", 1), ("default", 2)]
    assert any("chosen on 1 of these frames" in note for note in table.notes)
