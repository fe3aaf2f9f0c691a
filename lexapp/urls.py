from django.urls import include, path

urlpatterns = [
    path("", include("lexapp.overview.urls")),
    path("", include("lexapp.projects.urls.accounts")),
    path("", include("lexapp.projects.urls.runs")),
    path("", include("lexapp.projects.urls.concordance")),
    path("", include("annotation.urls.campaigns")),
    path("", include("annotation.urls.adjudication")),
    path("", include("evaluation.urls.consensus")),
    path("", include("evaluation.urls.reports")),
    path("", include("lexapp.api.urls")),
]
