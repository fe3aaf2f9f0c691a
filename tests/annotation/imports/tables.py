"""Quick ways to make and import tables of judgements."""

from annotation.imports.importing import confirm_import, upload_judgements
from annotation.imports.plan import ImportOptions


def table(names, *rows):
    """A column per annotator; each row is an item and its labels."""
    lines = [["Frame", "Lemma", "POS", *names], *([*item.entry, *labels] for item, *labels in rows)]
    return "\n".join(";".join(line) for line in lines).encode()


def upload(lead, campaign, text, name="table.csv"):
    return upload_judgements(lead, campaign, name, [text])


def load(lead, campaign, text, name="table.csv", **options):
    return confirm_import(lead, upload(lead, campaign, text, name), ImportOptions(**options))
