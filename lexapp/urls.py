from django.urls import include, path

# Patterns are tried in turn, so those of every answer come first.
_PARTS = [
    "annotation.queue",
    "lexapp.api",
    "lexapp.overview",
    "lexapp.overview.lexicon",
    "lexapp.accounts",
    "lexapp.projects.jobs",
    "lexapp.projects.members",
    "lexapp.projects.resources",
    "lexapp.projects.runs",
    "annotation.planning",
    "annotation.adjudication",
    "annotation.imports",
    "evaluation.agreement",
    "evaluation.gold",
    "evaluation.reports",
]

urlpatterns = [path("", include(f"{part}.urls")) for part in _PARTS]
