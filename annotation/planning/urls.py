from django.urls import path

from annotation.planning import views

_CAMPAIGN = "campaigns/<int:campaign_id>/"

urlpatterns = [
    path("projects/<int:project_id>/campaigns/", views.campaign_list, name="campaigns"),
    path("projects/<int:project_id>/campaigns/new/", views.campaign_new, name="campaign_new"),
    path(_CAMPAIGN, views.campaign_page, name="campaign"),
    path(f"{_CAMPAIGN}step/", views.campaign_step, name="campaign_step"),
    path(f"{_CAMPAIGN}guidelines/", views.guidelines, name="guidelines"),
    path(f"{_CAMPAIGN}guidelines/edit/", views.guidelines_edit, name="guidelines_edit"),
    path(f"{_CAMPAIGN}guidelines/again/", views.judge_again, name="judge_again"),
]
