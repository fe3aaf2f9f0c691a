from django.urls import path

from annotation.views import campaigns, desk

CAMPAIGN = "campaigns/<int:campaign_id>/"
ITEM = f"{CAMPAIGN}judge/<int:item_id>/"

urlpatterns = [
    path(f"{ITEM}answer/", desk.answer, name="answer"),
    path(f"{ITEM}lines/", desk.item_lines, name="item_lines"),
    path(f"{ITEM}pins/<int:keyword>/", desk.pin, name="pin"),
    path(f"{ITEM}proposal/", desk.proposal, name="proposal"),
    path(f"{ITEM}withdrawal/", desk.withdrawal, name="withdrawal"),
    path(f"{CAMPAIGN}judge/reading/", desk.reading, name="reading"),
    path(f"{CAMPAIGN}judge/", desk.judge, name="judge"),
    path(f"{CAMPAIGN}judge/list/", desk.judge_list, name="judge_list"),
    path(f"{CAMPAIGN}judge/skipped/", desk.retake, name="retake"),
    path(f"{CAMPAIGN}judge/join/", desk.join, name="join_judges"),
    path(f"{CAMPAIGN}history/", desk.history, name="history"),
    path("projects/<int:project_id>/campaigns/", campaigns.campaign_list, name="campaigns"),
    path("projects/<int:project_id>/campaigns/new/", campaigns.campaign_new, name="campaign_new"),
    path(CAMPAIGN, campaigns.campaign_page, name="campaign"),
    path(f"{CAMPAIGN}step/", campaigns.campaign_step, name="campaign_step"),
    path(f"{CAMPAIGN}guidelines/", campaigns.guidelines, name="guidelines"),
    path(f"{CAMPAIGN}guidelines/edit/", campaigns.guidelines_edit, name="guidelines_edit"),
    path(f"{CAMPAIGN}guidelines/again/", campaigns.judge_again, name="judge_again"),
]
