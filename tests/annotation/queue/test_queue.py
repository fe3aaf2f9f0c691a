from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from django.db import connection
from django.utils import timezone

from annotation.models import Judgement
from annotation.planning import progress
from annotation.planning.campaigns import close, reopen
from annotation.planning.sampling import RandomGroups
from annotation.queue import pool
from annotation.queue.judging import Answer, skip, submit
from annotation.queue.turns import next_item, retake_skipped, set_judging
from lexapp.accounts.models import User
from lexapp.errors import InputError
from lexapp.projects.models import Membership, Role
from tests.campaigns import judge, start_campaign


def hire(project, count):
    people = [User.objects.create_user(f"extra {number}") for number in range(count)]
    for user in people:
        Membership.objects.create(project=project, user=user, role=Role.ANNOTATOR)
    return people


def walk_away(campaign, user):
    campaign.involvements.filter(user=user).update(active=timezone.now() - 2 * pool.ABANDONED_AFTER)


def people_an_item(campaign):
    answers = Judgement.objects.filter(item__campaign=campaign).values_list("item", "annotator").distinct()
    return Counter(Counter(item for item, _ in answers).values())


def test_the_item_stays_until_it_is_answered(frame_campaign, annotator):
    first = next_item(annotator, frame_campaign)
    assert next_item(annotator, frame_campaign) == first
    submit(annotator, first, Answer("correct"))
    assert next_item(annotator, frame_campaign) != first


@pytest.mark.parametrize("fixture", ["frame_campaign", "valency_campaign"])
def test_items_of_a_frame_or_verb_come_together(fixture, request, annotator):
    campaign = request.getfixturevalue(fixture)
    groups = [item.group for item in judge(annotator, campaign)]
    assert len(groups) == campaign.items.count()
    assert groups == sorted(groups, key=groups.index)


def test_half_judged_items_come_first(lead, frame_run, annotator, second_annotator):
    campaign = start_campaign(lead, frame_run, RandomGroups(8))
    begun = judge(annotator, campaign, limit=9)
    assert judge(second_annotator, campaign, limit=9) == begun


def test_a_share_is_judged_twice_and_the_rest_once(lead, frame_run, annotator, second_annotator):
    campaign = start_campaign(lead, frame_run, RandomGroups(8), shared_percent=25)
    judge(annotator, campaign, limit=7)
    judge(second_annotator, campaign)
    judge(annotator, campaign)
    twice = -(-campaign.item_count // 4)
    assert people_an_item(campaign) == {2: twice, 1: campaign.item_count - twice}


@pytest.mark.django_db(transaction=True)
def test_each_item_gets_exactly_its_number_of_people_however_many_work_at_once(lead, frame_run):
    campaign = start_campaign(lead, frame_run, RandomGroups(6), judges=3)

    def work(user):
        try:
            judge(user, type(campaign).objects.get(id=campaign.id))
        finally:
            connection.close()

    people = hire(frame_run.project, 8)
    with ThreadPoolExecutor(len(people)) as threads:
        list(threads.map(work, people))
    campaign.refresh_from_db()
    assert people_an_item(campaign) == {3: campaign.item_count}
    assert campaign.answer_count == campaign.seat_count == Judgement.objects.count()


@pytest.mark.parametrize("seed", range(3))
def test_skips_and_absences_leave_only_items_that_are_reported(lead, frame_run, annotator, seed):
    campaign = start_campaign(lead, frame_run, RandomGroups(5), shared_percent=60, seed=seed)
    hire(frame_run.project, 1)
    random, people = Random(seed), progress.judges_of(campaign)
    while waiting := [(user, item) for user in people if (item := next_item(user, campaign))]:
        user, item = random.choice(waiting)
        if random.random() < 0.1:
            walk_away(campaign, random.choice(people))
        if random.random() < 0.3:
            skip(user, item)
        else:
            submit(user, item, Answer("correct"))
    unfinished = set(campaign.items.filter(seats__label=""))
    assert unfinished == set(progress.stranded(campaign))
    assert campaign.answer_count == campaign.seats.exclude(label="").count() > 0


def test_a_skipped_item_goes_to_another_and_is_no_label(lead, frame_run, annotator, second_annotator):
    campaign = start_campaign(lead, frame_run, judges=1)
    item = next_item(annotator, campaign)
    skip(annotator, item, "Not my field")
    assert not Judgement.objects.exists()
    assert item not in judge(annotator, campaign)
    assert judge(second_annotator, campaign) == [item]


def test_an_item_that_everyone_skipped_is_reported_until_one_takes_it_again(
    frame_campaign, lead, annotator, second_annotator, client_as
):
    item = next_item(annotator, frame_campaign)
    skip(annotator, item, "An unknown word")
    assert not progress.stranded(frame_campaign)
    judge(second_annotator, frame_campaign)
    judge(annotator, frame_campaign)
    assert list(progress.stranded(frame_campaign)) == [item]
    assert "An unknown word" in client_as(lead).get(frame_campaign.get_absolute_url()).text
    retake_skipped(annotator, frame_campaign)
    assert judge(annotator, frame_campaign) == [item]
    assert not progress.stranded(frame_campaign)


def test_an_abandoned_claim_returns(lead, frame_run, annotator, second_annotator):
    campaign = start_campaign(lead, frame_run, judges=1)
    on_screen = next_item(annotator, campaign)
    assert len(judge(second_annotator, campaign)) == campaign.item_count - 1
    walk_away(campaign, annotator)
    assert judge(second_annotator, campaign) == [on_screen]


@pytest.mark.parametrize("fate", [{"removed": timezone.now()}, {"role": Role.VIEWER}])
def test_the_claims_of_a_former_annotator_return(lead, frame_run, annotator, second_annotator, fate):
    campaign = start_campaign(lead, frame_run, judges=1)
    judge(annotator, campaign, limit=1)
    next_item(annotator, campaign)
    membership = annotator.memberships.get()
    vars(membership).update(fate)
    membership.save()
    assert len(judge(second_annotator, campaign)) == campaign.item_count - 1


def test_a_late_answer_counts_if_it_comes_before_the_next_persons(
    lead, frame_run, annotator, second_annotator
):
    campaign = start_campaign(lead, frame_run, judges=1)
    item = next_item(annotator, campaign)
    walk_away(campaign, annotator)
    assert next_item(second_annotator, campaign) == item
    submit(annotator, item, Answer("polysemy"))
    submit(second_annotator, item, Answer("correct"))
    assert list(item.seats.values_list("annotator", "label")) == [(annotator.id, "polysemy")]
    assert item.judgements.count() == 2


def test_a_full_item_refuses_someone_who_was_never_given_it(lead, frame_run, annotator, second_annotator):
    campaign = start_campaign(lead, frame_run, judges=1)
    [item] = judge(annotator, campaign, limit=1)
    with pytest.raises(InputError, match="all the annotators"):
        submit(second_annotator, item, Answer("correct"))


def test_a_lead_gets_items_only_after_joining(frame_campaign, lead):
    assert next_item(lead, frame_campaign) is None
    set_judging(lead, frame_campaign, True)
    assert next_item(lead, frame_campaign)
    set_judging(lead, frame_campaign, False)
    assert not frame_campaign.seats.filter(annotator=lead)


def test_a_closed_campaign_takes_answers_again_when_reopened(frame_campaign, lead, annotator):
    item = next_item(annotator, frame_campaign)
    close(lead, frame_campaign)
    assert next_item(annotator, frame_campaign) is None
    with pytest.raises(InputError, match="closed"):
        submit(annotator, item, Answer("correct"))
    reopen(lead, frame_campaign)
    assert submit(annotator, item, Answer("correct")).independent
