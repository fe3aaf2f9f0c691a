from annotation.planning.sampling import RandomGroups
from annotation.queue.judging import Answer, submit
from evaluation.agreement.figures import agreement_report
from evaluation.agreement.ratings import ratings
from evaluation.gold.release import release
from tests.annotation.answers import answer_all
from tests.annotation.imports.test_import import load
from tests.campaigns import start_campaign


def test_the_agreement_is_the_dashboards_at_the_release(lead, annotator, second_annotator, frame_run, report):
    campaign = start_campaign(lead, frame_run)
    items = answer_all(campaign, [annotator, second_annotator], ["cc", "cp", "aa", "pp"])
    submit(annotator, items[0], Answer("alignment"))
    gold = release(lead, campaign)
    shown = agreement_report(ratings(lead, campaign)).overall
    assert submit(annotator, items[1], Answer("polysemy")).independent
    methods = report(frame_run, gold).methods
    assert f"On the {len(items)} items with two or more" in methods
    assert f"was {shown.summary.observed} and Cohen’s kappa {shown.cohen_kappa}." in methods


def test_single_judgements_have_no_agreement(frame_run, gold_of, report):
    gold = gold_of(frame_run, RandomGroups(2), lambda entry: "correct")
    assert "agreement is undefined" in report(frame_run, gold).methods


def test_the_annotators_are_those_who_had_judged_at_the_release(
    lead, annotator, second_annotator, frame_run, report
):
    campaign = start_campaign(lead, frame_run)
    items = answer_all(campaign, [annotator, second_annotator], ["cc"])
    before = release(lead, campaign)
    rows = "".join(f"{item.frame},{item.lemma},{item.pos},Cleo,correct\n" for item in items[:3])
    load(lead, campaign, f"frame,lemma,pos,annotator,label\n{rows}".encode())
    after, size = release(lead, campaign), len(items)
    assert f"2 annotators judged {size} items ({size} with 2 labels)." in report(frame_run, before).methods
    assert (
        f"3 annotators judged {size} items (3 with 3 labels, {size - 3} with 2 labels)."
        in report(frame_run, after).methods
    )
