from django.urls import include, path

_PARTS = [
    "lexapp.overview",
    "lexapp.overview.lexicon",
    "lexapp.accounts",
    "lexapp.projects.members",
    "lexapp.projects.resources",
    "lexapp.projects.runs",
    "annotation.queue",
    "annotation.planning",
    "annotation.adjudication",
    "annotation.imports",
    "evaluation.agreement",
    "evaluation.gold",
    "evaluation.reports",
    "lexapp.api",
]

urlpatterns = [path("", include(f"{part}.urls")) for part in _PARTS]
