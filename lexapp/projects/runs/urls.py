from django.urls import path

from lexapp.projects.runs import candidate_views, concordance_views, views

urlpatterns = [
    path("projects/<int:project_id>/runs/", views.run_list, name="runs"),
    path("projects/<int:project_id>/runs/new/", views.new, name="run_new"),
    path("runs/<int:run_id>/", views.detail, name="run"),
    path("runs/<int:run_id>/cancel/", views.cancel, name="run_cancel"),
    path("runs/<int:run_id>/retry/", views.retry, name="run_retry"),
    path("runs/<int:run_id>/delete/", views.delete, name="run_delete"),
    path("runs/<int:run_id>/candidates/", candidate_views.candidate_list, name="candidates"),
    path("runs/<int:run_id>/candidates/<int:row>/", candidate_views.candidate, name="candidate"),
    path(
        "runs/<int:run_id>/candidates.<slug:ending>",
        candidate_views.download_candidates,
        name="candidates_download",
    ),
    path("projects/<int:project_id>/lookup/", concordance_views.lookup, name="lookup"),
    path("runs/<int:run_id>/lines/", concordance_views.lines, name="concordance_lines"),
    path("runs/<int:run_id>/context/<int:token>/", concordance_views.context, name="concordance_context"),
]
