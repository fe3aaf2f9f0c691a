from typing import Any

from django import forms
from django.core.files import File

from lexapp.projects.models import Project, ResourceType
from lexapp.projects.resources.adding import LINK_ORDERS


class _SeveralFiles(forms.FileInput):
    allow_multiple_selected = True


class FilesField(forms.FileField):
    widget = _SeveralFiles

    def clean(self, data: Any, initial: Any = None) -> list[File]:
        return [forms.FileField.clean(self, file) for file in data or [None]]


class ResourceForm(forms.Form):
    """File fields are named after their roles, and the other fields after their options."""

    explanation = ""
    rarely_needed: tuple[str, ...] = ()
    name = forms.CharField(max_length=200, required=False, help_text="Leave it empty to use the file’s name.")

    def __init__(self, project: Project, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for last in ("name", "insist"):
            if last in self.fields:
                self.fields[last] = self.fields.pop(last)
        for field in self.fields.values():
            if isinstance(field.label, str):
                field.label = field.label.format(language=project.language_name)

    def files_by_role(self) -> dict[str, list[File]]:
        given = {role: value for role, value in self.cleaned_data.items() if role in self.files}
        return {role: value if isinstance(value, list) else [value] for role, value in given.items()}


class LanguageForm(ResourceForm):
    """For files that are refused if they look like another language than the project's."""

    rarely_needed: tuple[str, ...] = ("insist",)
    insist = forms.BooleanField(
        label="Insist on the language: this is {language}, whatever it looks like",
        required=False,
        help_text="For a dialect or an old text.",
    )


class FrameNetForm(ResourceForm):
    explanation = "The English frames and their lexical units, from which candidates are projected."
    content = forms.FileField(
        label="FrameNet, as its zip", help_text="For release 1.7 that is framenet_v17.zip."
    )


class ParallelForm(LanguageForm):
    explanation = "English text with its translation, sentence by sentence."
    rarely_needed = ("reverse_links", "link_order", "tokenized", "lemmas_only", "insist")
    source = forms.FileField(
        label="English text",
        help_text="A sentence a line, CoNLL-U or TreeTagger output. Or one file with both languages: "
        "TMX, a zip from OPUS, or pairs split by a tab or by |||. It may be packed as gzip, xz or bz2.",
    )
    target = forms.FileField(
        label="{language} text", required=False, help_text="Unless the first file holds both."
    )
    links = forms.FileField(
        label="Word links",
        required=False,
        help_text="Pharaoh pairs or GIZA++ A3.final. Without links, lexapp aligns the words itself.",
    )
    reverse_links = forms.FileField(
        label="Word links in the other direction",
        required=False,
        help_text="The BD filter needs both directions.",
    )
    link_order = forms.ChoiceField(
        label="Link order: which position comes first",
        choices=list(LINK_ORDERS.items()),
    )
    tokenized = forms.BooleanField(label="Spaces already separate the tokens", required=False)
    lemmas_only = forms.BooleanField(
        label="Lemmas only: no tagger for the {language} text",
        required=False,
        help_text="For languages that have no spaCy model. The POS filter is then unavailable.",
    )


class TextForm(LanguageForm):
    explanation = "Text without a translation."
    rarely_needed = ("lemmas_only", "insist")
    content = FilesField(
        label="{language} text",
        help_text="CoNLL-U, EASy XML or running text, which lexapp analyses. Several files make one corpus.",
    )
    lemmas_only = forms.BooleanField(
        label="Lemmas only: no tagger", required=False, help_text="For languages that have no spaCy model."
    )

    def __init__(self, project: Project, *args: Any, **kwargs: Any) -> None:
        super().__init__(project, *args, **kwargs)
        if project.kind.needs_parse:
            del self.fields["lemmas_only"]


class ReferenceForm(LanguageForm):
    explanation = "An existing lexicon to score against."
    content = FilesField(
        label="Lexicon",
        help_text="For frames: SALSA, ASFALDA or Berkeley’s XML, zipped if it is a folder. "
        "For valency: Dicovalence or LexSchem. For both: any table of lemmas and frames.",
    )


class DictionaryForm(LanguageForm):
    explanation = "A bilingual dictionary, which adds candidates or serves as a baseline."
    content = FilesField(
        label="English–{language} dictionary",
        help_text="Ding, FreeDict (its .index and .dict.dz together), Dicovalence, or a table of two columns.",
    )


RESOURCE_FORMS: dict[str, type[ResourceForm]] = {
    ResourceType.FRAMENET: FrameNetForm,
    ResourceType.PARALLEL: ParallelForm,
    ResourceType.TEXT: TextForm,
    ResourceType.REFERENCE: ReferenceForm,
    ResourceType.DICTIONARY: DictionaryForm,
}
