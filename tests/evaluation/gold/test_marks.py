"""A gold standard's sentences mark their word."""

from annotation.adjudication.decisions import toggle_evidence
from evaluation.gold.marks import marked_evidence
from evaluation.gold.reading import attested, listed_entries
from evaluation.gold.release import release
from lexapp.corpus.concordance.concordance import Query
from lexapp.projects.runs.evidence import candidate_hits
from tests.annotation.answers import answer, answer_all, items_of


def marks(segments):
    return [each.text for each in segments if each.role is not None]


def shown(gold):
    entries = attested(gold, listed_entries(gold))
    return list(zip(entries, marked_evidence(gold, entries), strict=True))


def lines_of(run, entry):
    return candidate_hits(run, entry).page(Query(), 0, 1000).lines


def test_each_sentence_marks_the_words_that_its_concordance_line_marks(lead, campaign, pair, client_as):
    answer_all(campaign, pair, ["cc"])
    gold = release(lead, campaign)
    for entry, [sentence] in shown(gold):
        [stored] = entry.evidence
        printed = ["".join(each.text for each in side) for side in (sentence.text, sentence.english)]
        assert printed == [stored["text"], stored["english"]]
        assert (" ".join(marks(sentence.text)), marks(sentence.english)) in [
            (" ".join([*marks(line.left), line.word, *marks(line.right)]), marks(line.translation))
            for line in lines_of(campaign.run, entry.entry.entry)
        ]
    assert "<mark>" in client_as(lead).get(gold.get_absolute_url()).text


def test_a_pinned_verb_stays_marked_after_its_pin_is_taken_off(lead, valency_campaign, pair):
    item, run = items_of(valency_campaign)[0], valency_campaign.run
    answer(item, pair, "++")
    other = next(each for each in run.induction.entries() if each.lemma == item.lemma and each != item.entry)
    lines = [lines_of(run, entry)[-1] for entry in (item.entry, other)]
    for line in lines:
        toggle_evidence(lead, item, line.keyword)
    gold = release(lead, valency_campaign)
    [(_, before)] = shown(gold)
    assert sorted(marks(each.text) for each in before) == sorted([line.word] for line in lines)
    item.pins.all().delete()
    assert shown(gold)[0][1] == before
