from django.urls import path

from lexapp.projects.views import candidates, resources, runs

urlpatterns = [
    path("projects/<int:project_id>/resources/", resources.resource_list, name="resources"),
    path("projects/<int:project_id>/resources/add/<slug:resource_type>/", resources.add, name="resource_add"),
    path(
        "projects/<int:project_id>/resources/reuse/<int:resource_id>/", resources.reuse, name="resource_reuse"
    ),
    path("resources/<int:resource_id>/", resources.detail, name="resource"),
    path("resources/<int:resource_id>/confirm/", resources.confirm, name="resource_confirm"),
    path("resources/<int:resource_id>/discard/", resources.discard, name="resource_discard"),
    path("resources/<int:resource_id>/delete/", resources.delete, name="resource_delete"),
    path("projects/<int:project_id>/runs/", runs.run_list, name="runs"),
    path("projects/<int:project_id>/runs/new/", runs.new, name="run_new"),
    path("runs/<int:run_id>/", runs.detail, name="run"),
    path("runs/<int:run_id>/cancel/", runs.cancel, name="run_cancel"),
    path("runs/<int:run_id>/retry/", runs.retry, name="run_retry"),
    path("runs/<int:run_id>/delete/", runs.delete, name="run_delete"),
    path("runs/<int:run_id>/candidates/", candidates.candidate_list, name="candidates"),
    path("runs/<int:run_id>/candidates/<int:row>/", candidates.candidate, name="candidate"),
    path(
        "runs/<int:run_id>/candidates.<slug:ending>",
        candidates.download_candidates,
        name="candidates_download",
    ),
]
