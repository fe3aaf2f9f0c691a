from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LogoutView
from django.urls import path

from lexapp.accounts import views

urlpatterns = [
    path("sign-in/", views.SignIn.as_view(), name="login"),
    path("sign-out/", login_not_required(LogoutView.as_view()), name="logout"),
    path("welcome/<slug:token>/", views.first_account, name="first_account"),
    path("enter/<slug:token>/", views.sign_in_by_link, name="sign_in_by_link"),
    path("new-password/<slug:token>/", views.new_password, name="new_password"),
    path("account/", views.account, name="account"),
]
