from django import forms

from lexapp.pages.fields import form_field
from lexapp.projects.members.invitations import DAYS, PLACES
from lexapp.projects.models import Role


class RoleForm(forms.Form):
    role = forms.ChoiceField(
        choices=[
            (Role.ANNOTATOR, "Annotator: judges, and sees no scores and no one else’s labels"),
            (Role.VIEWER, "Viewer: reads runs, figures and gold standards, and changes nothing"),
            (Role.LEAD, "Lead: runs the project, as you do"),
        ],
        initial=Role.ANNOTATOR,
        widget=forms.RadioSelect,
    )


class InvitationForm(RoleForm):
    days = form_field(DAYS)
    places = form_field(PLACES)
