import pytest

from lexapp.entries.articles import illustrated
from lexapp.entries.editing import (
    Overtaken,
    add_entry,
    edit_entry,
    merge_entries,
    restore_entry,
    retire_entry,
    set_example,
)
from lexapp.errors import InputError
from lexapp.lexicons.lexicon import Entry
from tests.entries.rounds import PLEDGE, PROMISE, accepted, entry_of, play
from tests.entries.test_feeding import first_keyword


@pytest.fixture
def promise(lead, annotator, frame_run):
    play(lead, annotator, frame_run)
    return entry_of(frame_run, PROMISE)


def examples(entry):
    [shown] = illustrated(entry.project, entry.project.entries.filter(id=entry.id))
    return [
        ([each.text[slice(*span)] for span in each.spans], each.automatic) for each in shown.article.examples
    ]


def test_two_leads_editing_at_once_overwrite_nothing(lead, promise):
    seen = promise.revision
    form = {**PROMISE._asdict(), "definition": "", "note": ""}
    edit_entry(lead, promise, seen, **form | {"definition": "first"})
    edit_entry(lead, promise, seen, **form | {"note": "second"})
    with pytest.raises(Overtaken, match="definition meanwhile, to “first”"):
        edit_entry(lead, promise, seen, **form | {"definition": "third", "lemma": "geloben"})
    promise.refresh_from_db()
    assert (promise.lemma, promise.definition, promise.note) == ("versprechen", "first", "second")


def test_the_page_keeps_a_refused_text_and_then_saves_only_that(lead, promise, client_as):
    client, address = client_as(lead), f"/entries/{promise.id}/edit/"
    typed = client.get(address).context["form"].initial | {"definition": "mine"}
    edit_entry(lead, promise, promise.revision, definition="theirs", note="their note")
    refused = client.post(address, typed)
    assert "theirs" in refused.text
    assert client.post(address, refused.context["form"].data).status_code == 302
    promise.refresh_from_db()
    assert (promise.definition, promise.note) == ("mine", "their note")


def test_a_corrected_entry_keeps_its_id_and_its_examples_and_can_go_back(lead, promise, frame_run):
    number, before = promise.id, examples(promise)
    edit_entry(lead, promise, promise.revision, lemma=" fest  versprechen ")
    assert (
        entry_of(frame_run, PROMISE).filed_under_id
        == entry_of(frame_run, PROMISE._replace(lemma="fest versprechen")).id
        == number
    )
    assert examples(promise) == before
    edit_entry(lead, promise, promise.revision, lemma="versprechen")
    assert entry_of(frame_run, PROMISE).id == number
    with pytest.raises(InputError, match="Merge the two"):
        edit_entry(lead, promise, promise.revision, lemma="zusagen")
    assert entry_of(frame_run, PROMISE).changes.count() == 3


def test_a_merge_loses_no_text_or_example_and_can_be_undone(lead, promise, frame_run):
    pledge = entry_of(frame_run, PLEDGE)
    for entry, text in [(promise, "one"), (pledge, "two")]:
        edit_entry(lead, entry, entry.revision, definition=text)
    set_example(lead, pledge, frame_run, first_keyword(frame_run, PLEDGE), True)
    merge_entries(lead, pledge, promise)
    assert PLEDGE not in accepted(promise.project)
    assert (entry_of(frame_run, PROMISE).definition, promise.examples.count()) == ("one\ntwo", 1)
    with pytest.raises(InputError, match="another entry"):
        merge_entries(lead, promise, pledge)
    restore_entry(lead, pledge)
    assert (pledge.accepted, pledge.definition) == (True, "two")
    retire_entry(lead, pledge, "too rare")
    assert [each.action for each in pledge.changes.order_by("id")] == [
        *("verdict", "edited", "example_chosen", "merged", "restored", "retired")
    ]


def test_an_added_word_or_expression_gets_an_automatic_example(lead, frame_run):
    project = frame_run.project
    word = add_entry(lead, project, Entry("giving ", "Stadt.n"))
    assert (word.form, examples(word)) == (("Giving", "Stadt", "n"), [(["Stadt"], True)])
    phrase = add_entry(lead, project, Entry("Giving", "die Stadt", "n"))
    assert [span.lower() for span in examples(phrase)[0][0]] == ["die stadt"]
    assert examples(add_entry(lead, project, Entry("Giving", "Quuxung", "n"))) == []


@pytest.mark.parametrize(
    ("form", "message"),
    [
        (Entry("Comitment", "geloben", "v"), "Did you mean Commitment"),
        (Entry("Commitment", "geloben"), "part of speech"),
        (Entry("Commitment", " - ", "v"), "Give the lemma"),
        (PROMISE, "already knows"),
    ],
)
def test_a_slip_is_refused(lead, promise, form, message):
    with pytest.raises(InputError, match=message):
        add_entry(lead, promise.project, form)


def test_an_example_must_show_the_word(lead, promise, frame_run):
    for keyword in (first_keyword(frame_run, PLEDGE), 10**12):
        with pytest.raises(InputError, match="no use of"):
            set_example(lead, promise, frame_run, keyword, True)


def test_a_valency_frame_is_never_shown_by_another(lead, valency_run):
    project, seen = valency_run.project, valency_run.kept_entries()[0]
    assert examples(add_entry(lead, project, seen))
    unseen = add_entry(lead, project, Entry("pobj:pp[contre], suj:np", seen.lemma.upper()))
    assert (unseen.form, examples(unseen)) == (("SUJ:NP,POBJ:PP[contre]", seen.lemma, "v"), [])
