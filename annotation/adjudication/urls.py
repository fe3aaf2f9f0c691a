from django.urls import path

from annotation.adjudication import views

_QUEUE = "campaigns/<int:campaign_id>/adjudication/"

urlpatterns = [
    path(_QUEUE, views.queue, name="adjudication"),
    path(f"{_QUEUE}act/", views.act, name="adjudication_act"),
    path(f"{_QUEUE}<int:item_id>/", views.case, name="case"),
    path(f"{_QUEUE}<int:item_id>/next/", views.next_case, name="next_case"),
    path(f"{_QUEUE}<int:item_id>/remarks/", views.remark, name="remark"),
    path(f"{_QUEUE}<int:item_id>/pins/", views.pin, name="case_pin"),
]
