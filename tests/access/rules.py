"""Who may use each URL. A new URL needs a line here, or the walk fails."""

from typing import NamedTuple

NOBODY = frozenset()
ADMINISTRATORS = frozenset({"administrator"})
LEADS = frozenset({"lead"})
READERS = LEADS | {"viewer"}
JUDGES = LEADS | {"annotator"}
MEMBERS = READERS | JUDGES
SIGNED_IN = MEMBERS | ADMINISTRATORS | {"outsider"}
ANYONE = SIGNED_IN | {"anonymous"}


class Rule(NamedTuple):
    read: frozenset
    change: frozenset
    sent: dict | None = None
    """What to post, where an empty form would be refused before the role is looked at."""


def rules(read, change, names):
    return dict.fromkeys(names.split(), Rule(read, change))


PAGES = {
    **rules(ANYONE, ANYONE, "login first_account sign_in_by_link new_password invitation"),
    **rules(SIGNED_IN, NOBODY, "home"),
    **rules(SIGNED_IN, SIGNED_IN, "account project_new api_tokens"),
    "api_token_revoke": Rule(NOBODY, frozenset({"lead"})),
    **rules(ANYONE, NOBODY, "api_reference api_schema"),
    "api_unknown": Rule(NOBODY, NOBODY),
    **rules(NOBODY, ANYONE, "logout"),
    **rules(ADMINISTRATORS, ADMINISTRATORS, "people downloads"),
    **rules(NOBODY, ADMINISTRATORS, "password_reset standing download_cancel"),
    **rules(
        MEMBERS,
        NOBODY,
        "project campaigns campaign guidelines lookup concordance_lines concordance_context adjudication next_case",
    ),
    **rules(MEMBERS, LEADS, "case"),
    **rules(JUDGES, NOBODY, "judge judge_list item_lines history"),
    **rules(NOBODY, JUDGES, "answer pin proposal withdrawal retake remark"),
    "reading": Rule(NOBODY, JUDGES, {"version": 1}),
    **rules(
        READERS,
        NOBODY,
        """resources resource runs run candidates candidate candidates_download
        agreement agreement_items agreement_download gold_standards gold gold_comparison gold_framenet gold_download
        reports report_section report_methods report_image report_download report_entries report_part""",
    ),
    **rules(READERS, LEADS, "frame_mapping"),
    **rules(LEADS, NOBODY, "long_write"),
    **rules(
        LEADS,
        LEADS,
        """members project_settings resource_add run_new campaign_new guidelines_edit judge_again
        table_campaign judgement_import judgement_import_preview gold_release""",
    ),
    **rules(
        NOBODY,
        LEADS,
        """member_role member_remove invitation_revoke project_delete download_use
        resource_reuse resource_confirm resource_discard resource_delete run_cancel run_retry run_delete
        join_judges report_follow_up""",
    ),
    **rules(MEMBERS, NOBODY, "lexicon lexicon_download lexicon_word lexicon_frame entry entry_lines"),
    **rules(READERS, NOBODY, "project_growth coverage edition edition_download"),
    **rules(READERS, LEADS, "editions patterns"),
    **rules(LEADS, LEADS, "entry_new entry_edit entry_roles"),
    **rules(NOBODY, LEADS, "harvest entry_act entry_example entry_pattern"),
    "case_pin": Rule(NOBODY, LEADS, {"keyword": 2}),
    "campaign_step": Rule(NOBODY, LEADS, {"step": "close"}),
    "adjudication_act": Rule(NOBODY, LEADS, {"action": "hide"}),
}

_ENDPOINTS = {
    **rules(SIGNED_IN, NOBODY, "me"),
    **rules(SIGNED_IN, SIGNED_IN, "projects"),
    **rules(NOBODY, SIGNED_IN, "join"),
    **rules(MEMBERS, NOBODY, "concordance cases case"),
    **rules(MEMBERS, LEADS, "project campaigns campaign guidelines"),
    **rules(JUDGES, NOBODY, "item answers"),
    **rules(NOBODY, JUDGES, "next answer skip pin proposal withdrawal retake remarks"),
    **rules(
        READERS,
        NOBODY,
        """candidates candidates_download candidate candidate_concordance progress judgements judgements_download
        agreement agreement_items agreement_download gold_standards gold gold_entries gold_comparison
        gold_framenet gold_download report exhibit exhibit_download exhibit_entries""",
    ),
    **rules(READERS, LEADS, "resources resource runs run frame_names"),
    **rules(MEMBERS, NOBODY, "lexicon_download lexicon_frame frame_roles entry_lines entry_valency"),
    **rules(MEMBERS, LEADS, "lexicon entry"),
    **rules(READERS, NOBODY, "growth coverage lexicon_changes edition edition_changes edition_download"),
    **rules(READERS, LEADS, "editions patterns"),
    **rules(NOBODY, LEADS, "entry_pattern entry_roles"),
    **rules(NOBODY, LEADS, "harvest entry_merge entry_retire entry_restore entry_settle entry_example"),
    **rules(LEADS, NOBODY, "members"),
    **rules(LEADS, LEADS, "invitations imports release"),
    **rules(
        NOBODY,
        LEADS,
        """member invitation resource_reuse resource_confirm run_cancel run_retry campaign_preview campaign_step
        judge_again judging import import_preview import_confirm import_withdraw decide case_evidence settle discussion
        follow_up""",
    ),
}
ENDPOINTS = {f"api_{name}": rule for name, rule in _ENDPOINTS.items()}

RULES = PAGES | ENDPOINTS
