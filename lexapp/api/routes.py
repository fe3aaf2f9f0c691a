"""Every address under /api/, with its endpoint and its URL name, in the order of the chain."""

from collections.abc import Callable
from functools import cache

from django.http import HttpResponseBase
from django.utils.module_loading import import_string

_PROJECT = "projects/<int:project_id>/"
_RUN = "runs/<int:run_id>/"
_CAMPAIGN = "campaigns/<int:campaign_id>/"
_ITEM = f"{_CAMPAIGN}items/<int:item_id>/"
_CASE = f"{_CAMPAIGN}cases/<int:item_id>/"
_IMPORT = f"{_CAMPAIGN}imports/<int:import_id>/"
_LEXICON = f"{_PROJECT}lexicon"
_ENTRY = "entries/<int:entry_id>/"
_EDITION = "editions/<int:edition_id>/"
_GOLD = "gold/<int:gold_id>/"

ROUTES = [
    ("me/", "projects.Me", "me"),
    ("projects/", "projects.Projects", "projects"),
    (_PROJECT, "projects.OneProject", "project"),
    (f"{_PROJECT}members/", "members.Members", "members"),
    (f"{_PROJECT}members/<int:user_id>/", "members.OneMember", "member"),
    (f"{_PROJECT}invitations/", "members.Invitations", "invitations"),
    (f"{_PROJECT}invitations/<int:invitation_id>/", "members.OneInvitation", "invitation"),
    ("join/", "members.Join", "join"),
    (f"{_PROJECT}resources/", "resources.Resources", "resources"),
    (f"{_PROJECT}resources/reuse/", "resources.ReusedResource", "resource_reuse"),
    ("resources/<int:resource_id>/", "resources.OneResource", "resource"),
    ("resources/<int:resource_id>/confirm/", "resources.Confirmation", "resource_confirm"),
    (f"{_PROJECT}runs/", "runs.Runs", "runs"),
    (_RUN, "runs.OneRun", "run"),
    (f"{_RUN}cancel/", "runs.Cancellation", "run_cancel"),
    (f"{_RUN}retry/", "runs.Retry", "run_retry"),
    (f"{_RUN}candidates/", "candidates.Candidates", "candidates"),
    (f"{_RUN}candidates.<slug:ending>", "candidates.CandidateExport", "candidates_download"),
    (f"{_RUN}candidates/<int:row>/", "candidates.OneCandidate", "candidate"),
    (f"{_RUN}candidates/<int:row>/concordance/", "candidates.CandidateLines", "candidate_concordance"),
    (f"{_RUN}concordance/", "candidates.CorpusLines", "concordance"),
    (f"{_PROJECT}campaigns/", "campaigns.Campaigns", "campaigns"),
    (f"{_PROJECT}campaigns/preview/", "campaigns.CampaignTrial", "campaign_preview"),
    (_CAMPAIGN, "campaigns.OneCampaign", "campaign"),
    (f"{_CAMPAIGN}progress/", "campaigns.CampaignProgress", "progress"),
    (f"{_CAMPAIGN}step/", "campaigns.CampaignStep", "campaign_step"),
    (f"{_CAMPAIGN}guidelines/", "campaigns.CampaignGuidelines", "guidelines"),
    (f"{_CAMPAIGN}judge-again/", "campaigns.QueueAgain", "judge_again"),
    (f"{_CAMPAIGN}next/", "judging.NextItem", "next"),
    (_ITEM, "judging.OneItem", "item"),
    (f"{_ITEM}answer/", "judging.ItemAnswer", "answer"),
    (f"{_ITEM}skip/", "judging.ItemSkip", "skip"),
    (f"{_ITEM}pins/<int:keyword>/", "judging.ItemPin", "pin"),
    (f"{_ITEM}propose/", "judging.ItemProposal", "proposal"),
    (f"{_ITEM}withdraw/", "judging.ItemWithdrawal", "withdrawal"),
    (f"{_CAMPAIGN}answers/", "judging.OwnAnswers", "answers"),
    (f"{_CAMPAIGN}retake/", "judging.Retake", "retake"),
    (f"{_CAMPAIGN}judging/", "judging.LeadJudging", "judging"),
    (f"{_CAMPAIGN}judgements/", "judgements.Judgements", "judgements"),
    (f"{_CAMPAIGN}judgements.<slug:ending>", "judgements.JudgementExport", "judgements_download"),
    (f"{_CAMPAIGN}imports/", "judgements.Imports", "imports"),
    (_IMPORT, "judgements.OneImport", "import"),
    (f"{_IMPORT}preview/", "judgements.ImportTrial", "import_preview"),
    (f"{_IMPORT}confirm/", "judgements.ImportConfirmation", "import_confirm"),
    (f"{_IMPORT}withdraw/", "judgements.ImportWithdrawal", "import_withdraw"),
    (f"{_CAMPAIGN}agreement/", "agreement.Agreement", "agreement"),
    (f"{_CAMPAIGN}agreement/items/", "agreement.AgreementItems", "agreement_items"),
    (f"{_CAMPAIGN}agreement/items.<slug:ending>", "agreement.AgreementExport", "agreement_download"),
    (f"{_CAMPAIGN}cases/", "adjudication.Cases", "cases"),
    (_CASE, "adjudication.OneCase", "case"),
    (f"{_CASE}decide/", "adjudication.Decisions", "decide"),
    (f"{_CASE}remarks/", "adjudication.Remarks", "remarks"),
    (f"{_CASE}evidence/", "adjudication.Evidence", "case_evidence"),
    (f"{_CAMPAIGN}settle/", "adjudication.BulkDecisions", "settle"),
    (f"{_CAMPAIGN}discussion/", "adjudication.DiscussionSettings", "discussion"),
    (f"{_CAMPAIGN}release/", "gold.Release", "release"),
    (f"{_PROJECT}gold/", "gold.GoldStandards", "gold_standards"),
    (_GOLD, "gold.OneGoldStandard", "gold"),
    (f"{_GOLD}entries/", "gold.GoldEntries", "gold_entries"),
    (f"{_GOLD}against/<int:other_id>/", "gold.GoldComparison", "gold_comparison"),
    (f"{_GOLD}framenet.zip", "gold.GoldFrameNet", "gold_framenet"),
    (f"{_GOLD}<slug:table>.<slug:ending>", "gold.GoldExport", "gold_download"),
    (f"{_LEXICON}/", "lexicon.Entries", "lexicon"),
    (f"{_LEXICON}.<slug:ending>", "lexicon.LexiconExport", "lexicon_download"),
    (f"{_LEXICON}/frame/", "lexicon.EnglishFrame", "lexicon_frame"),
    (f"{_LEXICON}/growth/", "lexicon.LexiconGrowth", "growth"),
    (f"{_LEXICON}/coverage/", "lexicon.LexiconCoverage", "coverage"),
    (f"{_LEXICON}/harvest/", "lexicon.WaitingHarvest", "harvest"),
    (_ENTRY, "entries.OneEntry", "entry"),
    (f"{_ENTRY}merge/", "entries.EntryMerge", "entry_merge"),
    (f"{_ENTRY}retire/", "entries.EntryRetirement", "entry_retire"),
    (f"{_ENTRY}restore/", "entries.EntryRestoration", "entry_restore"),
    (f"{_ENTRY}settle/", "entries.ConflictSettlement", "entry_settle"),
    (f"{_ENTRY}examples/<int:run_id>/<int:keyword>/", "entries.EntryExample", "entry_example"),
    (f"{_LEXICON}/patterns/", "roles.Patterns", "patterns"),
    (f"{_LEXICON}/frame/roles/", "roles.FrameComparison", "frame_roles"),
    (f"{_ENTRY}lines/", "roles.EntryLines", "entry_lines"),
    (f"{_ENTRY}patterns/", "roles.EntryPattern", "entry_pattern"),
    (f"{_ENTRY}roles/<int:run_id>/<int:keyword>/", "roles.LineRoles", "entry_roles"),
    (f"{_ENTRY}valency/", "roles.EntryValency", "entry_valency"),
    (f"{_LEXICON}/changes/", "editions.UnpublishedChanges", "lexicon_changes"),
    (f"{_PROJECT}editions/", "editions.Editions", "editions"),
    (_EDITION, "editions.OneEdition", "edition"),
    (f"{_EDITION}changes/", "editions.EditionChanges", "edition_changes"),
    (f"{_EDITION}<slug:file>.<slug:ending>", "editions.EditionExport", "edition_download"),
    (f"{_PROJECT}report/", "reports.OneReport", "report"),
    (f"{_PROJECT}report/<slug:name>/", "reports.OneExhibit", "exhibit"),
    (f"{_PROJECT}report/<slug:name>.<slug:ending>", "reports.ExhibitExport", "exhibit_download"),
    (f"{_PROJECT}report/<slug:name>/entries/", "reports.ExhibitEntries", "exhibit_entries"),
    (f"{_PROJECT}follow-up/", "reports.FollowUp", "follow_up"),
    (f"{_PROJECT}frame-names/", "reports.FrameNames", "frame_names"),
]


@cache
def view_of(endpoint: str) -> Callable[..., HttpResponseBase]:
    return import_string(f"lexapp.api.endpoints.{endpoint}").as_view()
