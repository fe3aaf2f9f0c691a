from django.contrib import messages
from django.db.models import Prefetch
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_GET, require_POST

from annotation.access import campaign_for
from annotation.planning import campaigns, progress
from annotation.planning.creation import start_campaign
from annotation.planning.forms import GuidelinesForm, PlanForm, QueueAgainForm
from annotation.planning.guidelines import edit_guidelines, queue_again
from annotation.planning.plans import draft_campaign
from annotation.planning.removal import start_deletion
from annotation.planning.sampling import DESIGNS, RandomGroups, Tabled
from annotation.queue.readings import note_reading
from lexapp.accounts.visitors import user_of
from lexapp.pages.rendering import errors_on, page_of
from lexapp.pages.requests import HtmxRequest
from lexapp.projects.access import LEADS, MEMBERS, project_for
from lexapp.projects.jobs.polling import follow
from lexapp.projects.models import Role

_STEPS = {
    "discussion": campaigns.open_discussion,
    "main": campaigns.start_main_round,
    "close": campaigns.close,
    "reopen": campaigns.reopen,
}


@require_GET
def campaign_list(request: HttpRequest, project_id: int) -> HttpResponse:
    project = project_for(user_of(request), project_id, MEMBERS)
    listed = project.campaigns.ready().select_related("run")
    has_run = project.runs.finished().exists()
    context = {"project": project, "campaigns": listed, "has_run": has_run}
    return render(request, "annotation/campaigns.html", context)


def campaign_new(request: HtmxRequest, project_id: int) -> HttpResponse:
    user = user_of(request)
    project = project_for(user, project_id, LEADS)
    runs = list(project.runs.finished())
    if not runs:
        return redirect("campaigns", project.id)
    run = next((run for run in runs if str(run.id) == request.GET.get("run")), runs[0])
    form, draft = PlanForm(user, run, request.POST or None), None
    previewing = bool(request.htmx)
    if form.is_valid():
        with errors_on(form):
            if not previewing:
                return follow(request, start_campaign(user, run, form.plan()))
            draft = draft_campaign(user, run, form.plan())
    annotators = project.memberships.filter(role=Role.ANNOTATOR, removed=None).count()
    context = {"project": project, "form": form, "draft": draft, "run": run, "runs": runs}
    if previewing:
        people = annotators + bool(form["lead_judges"].value())
        return render(request, "annotation/draft.html", context | {"people": people})
    groups = RandomGroups(kept_only=False).groups(run)
    return render(request, "annotation/campaign_new.html", context | {"groups": groups})


@require_GET
def campaign_page(request: HttpRequest, campaign_id: int) -> HttpResponse:
    user = user_of(request)
    campaign = campaign_for(user, campaign_id, MEMBERS)
    role, shares = campaign.project.role_of(user), progress.shares(campaign)
    own = next((share for share in shares if share.user == user), None)
    context = {"campaign": campaign, "project": campaign.project, "own": own}
    if role == Role.ANNOTATOR:
        return render(request, "annotation/campaign_for_annotator.html", context)
    stranded = progress.stranded(campaign).prefetch_related(
        Prefetch("returned_claims", progress.skips(campaign).select_related("annotator"), "skips")
    )
    return render(
        request,
        "annotation/campaign.html",
        context
        | {
            "shares": shares,
            "people": sum(share.is_judge for share in shares),
            "design": DESIGNS.get(campaign.sampling.get("design"), Tabled).name,
            "page": page_of(request, stranded, 20),
            "carried": campaign.items.exclude(carried_label="").count(),
            "unset_practice": progress.unset_practice(campaign),
        },
    )


@require_POST
def campaign_step(request: HttpRequest, campaign_id: int) -> HttpResponse:
    user, step = user_of(request), request.POST.get("step", "")
    campaign = campaign_for(user, campaign_id, LEADS)
    if step == "delete":
        return follow(request, start_deletion(user, campaign))
    if step == "rename":
        campaigns.rename_campaign(user, campaign, request.POST.get("name", ""))
    elif step in _STEPS:
        _STEPS[step](user, campaign)
    else:
        raise Http404
    return redirect(campaign)


@require_GET
def guidelines(request: HtmxRequest, campaign_id: int) -> HttpResponse:
    campaign = campaign_for(user_of(request), campaign_id, MEMBERS)
    versions = list(campaign.guidelines.select_related("created_by"))
    asked = [each for each in versions if str(each.version) == request.GET.get("version")]
    shown = next(iter(asked + versions), None)
    context = {"campaign": campaign, "project": campaign.project, "guidelines": shown}
    if request.htmx:
        return render(request, "annotation/guidelines_text.html", context)
    if shown:
        note_reading(user_of(request), shown)
    return render(request, "annotation/guidelines.html", context | {"versions": versions})


def guidelines_edit(request: HtmxRequest, campaign_id: int) -> HttpResponse:
    user = user_of(request)
    campaign = campaign_for(user, campaign_id, LEADS)
    newest = campaign.guidelines.first()
    initial = {"text": newest.text, "replaces": newest.version} if newest else {"replaces": 0}
    form = GuidelinesForm(request.POST or None, initial=initial)
    if request.htmx:
        return render(
            request, "annotation/guidelines_text.html", {"guidelines": {"text": form["text"].value()}}
        )
    if form.is_valid():
        with errors_on(form):
            saved = edit_guidelines(user, campaign, **form.cleaned_data)
            messages.success(request, f"Saved as version {saved.version}.")
            return redirect("guidelines", campaign.id)
        # Once told of a colleague's version, the lead may save over it.
        form.data = {"text": form.cleaned_data["text"], "replaces": initial["replaces"]}
    context = {"campaign": campaign, "project": campaign.project, "form": form, "newest": newest}
    return render(request, "annotation/guidelines_edit.html", context)


def judge_again(request: HttpRequest, campaign_id: int) -> HttpResponse:
    user = user_of(request)
    campaign = campaign_for(user, campaign_id, LEADS)
    form = QueueAgainForm(campaign, request.POST if request.method == "POST" else None)
    if form.is_valid():
        with errors_on(form):
            count = queue_again(user, campaign, **form.cleaned_data)
            # For one frame and label, the number would tell a lead who judges what the others said.
            blind = campaign.involvements.filter(user=user, is_judge=True).exists()
            amount = "Any matching answers" if blind else f"{count:,} answer{pluralize(count)}"
            messages.success(request, f"{amount} went back into the queue.")
            return redirect(campaign)
    context = {"campaign": campaign, "project": campaign.project, "form": form}
    return render(request, "annotation/judge_again.html", context)
