from django.urls import path

from lexapp.projects.resources import download_views, views

urlpatterns = [
    path("projects/<int:project_id>/resources/", views.resource_list, name="resources"),
    path("projects/<int:project_id>/resources/add/<slug:resource_type>/", views.add, name="resource_add"),
    path("projects/<int:project_id>/resources/reuse/<int:resource_id>/", views.reuse, name="resource_reuse"),
    path("resources/<int:resource_id>/", views.detail, name="resource"),
    path("resources/<int:resource_id>/confirm/", views.confirm, name="resource_confirm"),
    path("resources/<int:resource_id>/discard/", views.discard, name="resource_discard"),
    path("resources/<int:resource_id>/delete/", views.delete, name="resource_delete"),
    path("administration/downloads/", download_views.download_list, name="downloads"),
    path("administration/downloads/<int:download_id>/cancel/", download_views.cancel, name="download_cancel"),
    path("projects/<int:project_id>/use-download/", download_views.use, name="download_use"),
]
