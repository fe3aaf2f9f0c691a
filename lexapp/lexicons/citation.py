"""How to cite an edition, and whom it credits."""

import re
import unicodedata
from collections.abc import Iterator

import yaml

from lexapp.files.latex import escape
from lexapp.lexicons.articles import Imprint

LICENCES = {
    **{
        f"CC-{terms}-4.0": f"https://creativecommons.org/licenses/{terms.lower()}/4.0/"
        for terms in ("BY", "BY-SA", "BY-NC", "BY-NC-SA", "BY-ND", "BY-NC-ND")
    },
    "CC0-1.0": "https://creativecommons.org/publicdomain/zero/1.0/",
    **{
        name: f"https://spdx.org/licenses/{name}.html" for name in ("LGPLLR", "ODbL-1.0", "MIT", "Apache-2.0")
    },
}
"""By their SPDX names."""


def licence_name(typed: str) -> str:
    """`CC BY 4.0` is SPDX's `CC-BY-4.0`. Any other licence stays as it is."""
    names = {_compact(name): name for name in LICENCES}
    return names.get(_compact(typed), typed)


def in_prose(imprint: Imprint) -> str:
    parts = [
        f"{'; '.join(imprint.authors)} ({imprint.date[:4]})",
        imprint.title,
        f"Version {imprint.version}",
    ]
    return f"{'. '.join(part.removesuffix('.') for part in parts)}. {imprint.address}".strip()


def bibtex(imprint: Imprint) -> str:
    first = unicodedata.normalize("NFKD", _person(imprint.authors[0])[0])
    key = re.sub("[^a-z0-9]", "", first.lower())[:30] or "lexicon"
    fields = {
        "author": " and ".join(map(_bibtex_name, imprint.authors)),
        "title": f"{{{escape(imprint.title)}}}",
        "year": imprint.date[:4],
        "version": escape(imprint.version),
        "note": escape(f"Version {imprint.version}. Licence: {imprint.licence}. SHA-256: {imprint.checksum}"),
        "url": imprint.address,
    }
    lines = (f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
    return f"@misc{{{key}{imprint.date[:4]},\n{''.join(lines)}}}\n"


def cff(imprint: Imprint) -> str:
    people = map(_person, imprint.authors)
    is_listed = imprint.licence in LICENCES
    fields = {
        "cff-version": "1.2.0",
        "message": "If you use this lexicon, please cite it.",
        "type": "dataset",
        "title": imprint.title,
        "authors": [
            {"family-names": family, "given-names": given} if given else {"name": family}
            for family, given in people
        ],
        "version": imprint.version,
        "date-released": imprint.date,
        "license": imprint.licence if is_listed else "",
        # The field above takes SPDX's names only.
        "abstract": "" if is_listed else f"Licence: {imprint.licence}",
        "url": imprint.address,
        "identifiers": [
            {"type": "other", "value": imprint.checksum, "description": "SHA-256 of lexicon.tsv"}
        ],
    }
    return yaml.safe_dump(
        {name: value for name, value in fields.items() if value}, sort_keys=False, allow_unicode=True
    )


def credits_text(imprint: Imprint) -> str:
    return "\n\n".join([in_prose(imprint), f"Licence: {imprint.licence}", *imprint.credits]) + "\n"


def front_matter(imprint: Imprint) -> Iterator[tuple[str, bytes]]:
    yield "citation.bib", bibtex(imprint).encode()
    yield "CITATION.cff", cff(imprint).encode()
    yield "credits.txt", credits_text(imprint).encode()


def _person(author: str) -> tuple[str, str]:
    """Only a comma tells which name is the family's. Without one, the name is kept whole."""
    family, _, given = (part.strip() for part in author.partition(","))
    return (family, given) if family and given and "," not in given else (author, "")


def _bibtex_name(author: str) -> str:
    family, given = map(escape, _person(author))
    if not given:
        return f"{{{family}}}"
    return ", ".join(f"{{{part}}}" if " and " in f" {part.lower()} " else part for part in (family, given))


def _compact(licence: str) -> str:
    return re.sub(r"[\s-]", "", licence.lower())
