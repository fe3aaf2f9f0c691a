from django import forms

from lexapp.projects.members.invitations import MOST_DAYS, USUAL_DAYS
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
    days = forms.IntegerField(
        label="Days until it expires", min_value=1, max_value=MOST_DAYS, initial=USUAL_DAYS
    )
    places = forms.IntegerField(
        label="Most people who can use it",
        min_value=1,
        max_value=10_000,
        required=False,
        help_text="Leave it empty to send one link to a whole team. A lead’s link then admits one person.",
    )
