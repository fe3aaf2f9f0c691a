from django.urls import path

from annotation.queue import views

_CAMPAIGN = "campaigns/<int:campaign_id>/"
_ITEM = f"{_CAMPAIGN}judge/<int:item_id>/"

urlpatterns = [
    path(f"{_ITEM}answer/", views.answer, name="answer"),
    path(f"{_ITEM}lines/", views.item_lines, name="item_lines"),
    path(f"{_ITEM}pins/<int:keyword>/", views.pin, name="pin"),
    path(f"{_ITEM}proposal/", views.proposal, name="proposal"),
    path(f"{_ITEM}withdrawal/", views.withdrawal, name="withdrawal"),
    path(f"{_CAMPAIGN}judge/reading/", views.reading, name="reading"),
    path(f"{_CAMPAIGN}judge/", views.judge, name="judge"),
    path(f"{_CAMPAIGN}judge/list/", views.judge_list, name="judge_list"),
    path(f"{_CAMPAIGN}judge/skipped/", views.retake, name="retake"),
    path(f"{_CAMPAIGN}judge/join/", views.join, name="join_judges"),
    path(f"{_CAMPAIGN}history/", views.history, name="history"),
]
