from annotation.queue.turns import next_item
from evaluation.gold.growth import growth
from evaluation.models import GoldStandard
from lexapp.accounts.models import User
from lexapp.overview.demo import build_demo
from lexapp.projects.models import Project


def test_the_demo_has_content_and_leaves_the_visitor_work(db, client_as):
    visitor = build_demo()
    assert not any(user.has_usable_password() for user in User.objects.all())
    assert all("Simulated" in str(user) for user in User.objects.exclude(id=visitor.id))
    assert {project.kind_id for project in Project.objects.all()} == {"frames", "valency"}
    for project in Project.objects.all():
        assert [each.gained > 0 for each in growth(project).rounds] == [True, True]
        assert client_as(visitor).get(f"/projects/{project.id}/lexicon.tsv").status_code == 200
        if project.kind.has_senses:
            counts = project.pattern_runs.get().counts
            assert counts["senses with patterns"] > 3 * counts["senses without"]
    for gold in GoldStandard.objects.filter(number=1):
        assert {item.label for item in gold.settled_items()} == set(gold.project.kind.label_ids)
        assert next_item(visitor, gold.campaign)
        assert client_as(visitor).get(f"/projects/{gold.project_id}/").status_code == 200
