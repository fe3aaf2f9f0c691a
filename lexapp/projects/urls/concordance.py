from django.urls import path

from lexapp.projects.views import concordance

urlpatterns = [
    path("projects/<int:project_id>/lookup/", concordance.lookup, name="lookup"),
    path("runs/<int:run_id>/lines/", concordance.lines, name="concordance_lines"),
    path("runs/<int:run_id>/context/<int:token>/", concordance.context, name="concordance_context"),
]
