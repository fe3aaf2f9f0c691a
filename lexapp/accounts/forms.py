from typing import Any

from django import forms
from django.contrib.auth.forms import (
    AuthenticationForm,
    PasswordChangeForm,
    SetPasswordForm,
    UserCreationForm,
)

from lexapp.accounts import accounts
from lexapp.accounts.models import User


class PlainPasswordHelp(forms.BaseForm):
    """One line in place of Django's list of rules."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        first, second = list(self.fields.values())[-2:]
        first.help_text = "At least 8 characters. A few unrelated words make a good one."
        second.label, second.help_text = f"{first.label} again", ""


class SignInForm(AuthenticationForm):
    error_messages = {"invalid_login": "That username and password do not match an account."}

    def clean_username(self) -> str:
        # As it is stored, so that failed attempts add up however the name is capitalised.
        typed = self.cleaned_data["username"]
        user = accounts.named(typed)
        return user.username if user else typed


class NewAccountForm(PlainPasswordHelp, UserCreationForm):
    class Meta:
        model = User
        fields = ["username", "name"]
        labels = {"name": "Your name"}
        help_texts = {"username": "What you sign in with. No spaces."}


class NewPasswordForm(PlainPasswordHelp, SetPasswordForm):
    pass


class ChangePasswordForm(PlainPasswordHelp, PasswordChangeForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        del self.fields["old_password"].widget.attrs["autofocus"]


class OwnNameForm(forms.Form):
    name = forms.CharField(
        label="Your name", max_length=150, required=False, help_text="What colleagues see."
    )
