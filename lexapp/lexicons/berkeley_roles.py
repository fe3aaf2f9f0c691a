"""Roles as Berkeley's XML has them: layers of labels on a sentence, and a unit's valence tables."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence

from lexapp.files.xml import Element
from lexapp.lexicons.articles import Pattern, Quotation
from lexapp.lexicons.notation import OBJECT, Slot
from lexapp.lexicons.patterns import Valence, preposition_of, read_slot, valences_of

NewElement = Callable[..., Element]
_PHRASE_TYPES = {
    "VPinf": "VPto",
    "Ssub": "Sfin",
    "VPpart": "VPing",
    "AP": "AJP",
    "AdvP": "AVP",
    "Det": "Poss",
}


def add_layers(new: NewElement, annotation: Element, example: Quotation, role_ids: Mapping[str, str]) -> None:
    """Readers expect a layer of frame elements, even an empty one."""
    labels = [each for each in example.labels if each.role]
    layers = [
        new(annotation, "layer", rank="1", name=name) for name in ("FE", "GF", "PT")[: 3 if labels else 1]
    ]
    for role, start, end, slot in labels:
        place = {"start": str(start), "end": str(end - 1)}
        origin = {"feID": role_ids[role]} if role in role_ids else {}
        new(
            layers[0], "label", name=role, **place, **origin, cBy="lead" if example.corrected else "automatic"
        )
        new(layers[1], "label", name=_function(read_slot(slot)), **place)
        new(layers[2], "label", name=_phrase_type(read_slot(slot)).partition("[")[0], **place)


def add_valences(
    new: NewElement, unit: Element, patterns: Sequence[Pattern], sets_of: Callable[[Pattern], Iterable[int]]
) -> None:
    """`sets_of` gives the numbers of a pattern's annotation sets."""
    tables = new(unit, "valences")
    by_role: dict[str, dict[Valence, list[Pattern]]] = defaultdict(lambda: defaultdict(list))
    by_roles = defaultdict(list)
    for pattern in patterns:
        valences = sorted(
            (each for each in valences_of(pattern.name) if each.role), key=lambda each: each.role
        )
        by_roles[tuple(each.role for each in valences)].append((valences, [pattern]))
        for valence in valences:
            by_role[valence.role][valence].append(pattern)

    def realisation(
        tag: str, roles: Sequence[str], ways: Sequence[tuple[list[Valence], list[Pattern]]]
    ) -> None:
        table = new(tables, tag, total=str(sum(each.lines for _, own in ways for each in own)))
        for role in roles:
            new(table, "FE", name=role)
        for valences, own in ways:
            status = " ".join(sorted({each.standing for each in own}))
            row = new(table, "pattern", total=str(sum(each.lines for each in own)), status=status)
            for slot, role in valences:
                new(row, "valenceUnit", FE=role, PT=_phrase_type(slot), GF=_function(slot))
            for number in (number for each in own for number in sets_of(each)):
                new(row, "annoSet", ID=str(number))

    for role, ways in sorted(by_role.items()):
        realisation("FERealization", [role], [([valence], own) for valence, own in ways.items()])
    for roles, own in sorted(by_roles.items()):
        realisation("FEGroupRealization", roles, own)


def _function(slot: Slot) -> str:
    return "Obj" if slot == OBJECT else {"SUJ": "Ext", "POSS": "Gen"}.get(slot.function, "Dep")


def _phrase_type(slot: Slot) -> str:
    preposition = preposition_of(slot)
    return _PHRASE_TYPES.get(slot.category, slot.category) + (preposition and f"[{preposition}]")
