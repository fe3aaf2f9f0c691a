from django.urls import path

from lexapp.overview import views

urlpatterns = [
    path("", views.home, name="home"),
    path("projects/<int:project_id>/", views.project_home, name="project"),
    path("projects/<int:project_id>/growth/", views.lexicon_overview, name="project_growth"),
    path("projects/new/", views.new_project, name="project_new"),
    path("projects/<int:project_id>/settings/", views.project_settings, name="project_settings"),
    path("projects/<int:project_id>/delete/", views.delete, name="project_delete"),
]
