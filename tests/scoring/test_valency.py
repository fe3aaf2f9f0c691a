import json
from collections import Counter

import pytest

from lexapp.induction.valency.cells import CELLS, cells
from lexapp.induction.valency.pipeline import induce_valency
from lexapp.induction.valency.settings import ValencySettings
from lexapp.lexicons.lexicon import Entry, Lexicon
from lexapp.lexicons.notation import Detail
from lexapp.scoring.files import Reference, score_valency
from lexapp.scoring.valency.dvplus import dv_plus
from lexapp.scoring.valency.scorer import ValencyScorer
from tests.induction.valency.parses import clause, corpus


def entries(verb, *complements):
    return [Entry(f"SUJ:NP,{complement}".strip(","), verb, "v") for complement in complements]


def total(lexicon, reference):
    scorer = ValencyScorer(lexicon, reference)
    return scorer.standard.tally(scorer.listed).judged.scores.total


def test_only_shared_verbs_count_at_the_coarser_detail():
    lexicon = entries("lutter", "POBJ:PP[pour]", "POBJ:PP[contre]", "OBJ:NP") + entries("lire", "")
    reference = entries("lutter", "POBJ:PP", "") + entries("rire", "")
    scorer = ValencyScorer(lexicon, reference)
    assert (scorer.yardstick.detail, scorer.standard.groups) == (Detail.COARSE, {"lutter"})
    assert total(lexicon, reference) == (1, 1, 1)
    assert "no prepositions" in score_valency(lexicon, Reference("valency", Lexicon(reference, ""))).scope


def test_an_open_slot_is_matched_by_the_slots_that_fill_it_in():
    exact = entries("rester", "POBJ:PP[dans]", "POBJ:PP[avec]", "ATS:AP")
    vague = entries("rester", "POBJ:PP[loc]", "ATS:XP")
    assert total(exact, vague) == (2, 1, 0)
    assert total(vague, exact) == (2, 0, 1)


def test_the_baseline_gives_every_verb_the_three_commonest_frames():
    reference = entries("a", "", "OBJ:NP", "OBJ:Ssub", "ATS:AP") + entries("b", "", "OBJ:NP", "OBJ:Ssub")
    reference += entries("c", "")
    scorer = ValencyScorer(reference, reference)
    assert scorer.standard.tally(scorer.baseline(scorer.verbs, scorer.yardstick)).judged.scores.total == (
        7,
        2,
        1,
    )


def test_dv_plus_adds_present_frames_and_removes_missing_ones_for_sampled_verbs_only():
    stays, goes, unjudged, new, wrong = entries("lire", "OBJ:NP", "ATS:AP", "", "POBJ:PP[sur]", "OBJ:Ssub")
    labels = {stays: True, goes: False, new: True, wrong: False}
    amended = dv_plus([stays, goes, unjudged, *entries("rire", "")], ["lire"], labels)
    assert set(amended.entries) == {stays, unjudged, new}
    assert (amended.added, amended.removed) == ({new: [new]}, {goes: [goes]})


def test_a_missing_preposition_does_not_remove_a_coarser_entry():
    coarse, on, against = entries("lutter", "POBJ:PP", "POBJ:PP[sur]", "POBJ:PP[contre]")
    assert dv_plus([coarse], ["lutter"], {on: False}).entries == [coarse]
    assert dv_plus([coarse], ["lutter"], {coarse: False, against: True}).entries == [coarse]
    assert dv_plus([coarse], ["lutter"], {coarse: False, on: False}).entries == []


def test_verbs_fall_into_nine_cells_with_ties_together():
    shapes = [(), ("obj",), ("sur",)]
    verbs = {
        f"{'a' * uses}{'b' * kinds}{twin}er": (uses, kinds)
        for uses in (3, 6, 9)
        for kinds in (1, 2, 3)
        for twin in "cd"
    }
    lines = [
        clause(verb, *shapes[use % kinds]) for verb, (uses, kinds) in verbs.items() for use in range(uses)
    ]
    found = cells(induce_valency(corpus(*lines), [], ValencySettings()), [*verbs, "absent"])
    assert Counter(found.values()) == dict.fromkeys(CELLS, 2)
    assert found["aaabbbcer"] == "low frequency, many frames"


def test_an_induced_lexicon_can_be_scored(command, write):
    lines = ["1\tIl\til\tPRON\t_\t_\t2\tnsubj\t_\t_", "2\tdort\tdormir\tVERB\t_\t_\t0\troot\t_\t_"]
    assert (
        command(
            "induce", "valency", write("a.conllu", "\n".join(lines)), "--lang", "fr", "-o", "out.tsv"
        ).returncode
        == 0
    )
    reference = write("reference.csv", 'lemma,frame\ndormir,SUJ:NP\ndormir,"SUJ:NP,OBJ:NP"\n')
    report = json.loads(command("score", "out.tsv", "--reference", reference, "--json").stdout)
    assert (report["precision"], report["recall"], report["baseline"]["recall"]) == (1, 0.5, 1)


def test_score_tells_frame_lexicons_from_valency_lexicons(command, write):
    frames = write("frames.tsv", "frame\tlemma\tpos\nGiving\tdonner\tv\nGiving\tlire\tv\n")
    reference = write("gold.tsv", "frame\tlemma\tpos\nGiving\tdonner\tv\nReading\tlire\tv\n")
    assert "Precision  0.500" in command("score", frames, "--reference", reference).stdout
    refused = command("score", frames, "--reference", write("verbs.tsv", "lire\tSUJ:NP\n"))
    assert (refused.returncode, "reference is a valency lexicon" in refused.stderr) == (2, True)


def test_treelex_scores_as_an_independent_script_found(command, real_data):
    folder = real_data / "references/merged-french-lexicons"
    scored = command(
        "score", folder / "treelex.tsv", "--reference", folder / "dicovalence-unfolded.tsv", "--json"
    )
    report = json.loads(scored.stdout)
    assert (report["precision"], report["recall"]) == pytest.approx((0.692, 0.359), abs=0.01)
