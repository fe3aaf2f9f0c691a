"""The texts in a zip, such as the two sides of a corpus from OPUS."""

import re
from pathlib import Path

from lexapp.errors import InputError
from lexapp.files import limits
from lexapp.files.archives import is_zip, members, open_archive

_NO_TEXT = re.compile(r"(?i)(readme|licen[cs]e|copying|info|thumbs|desktop)(\..*)?|.*\.(ids|scores?|md)")


def texts_in(path: Path, language: str) -> list[Path]:
    """The file itself, unless it is a zip: then its texts or, where some are named for the language, those."""
    if not is_zip(path):
        return [path]
    texts = _texts(path)
    return _named_for(language, texts) or texts


def one_text_in(path: Path, language: str) -> Path:
    text, *others = texts_in(path, language)
    if others:
        raise InputError(f"holds several files ({_listed([text, *others])}); give one of them", path)
    return text


def sides_in(path: Path, language: str) -> tuple[Path, Path | None]:
    """The English file and its translation, or one file that holds both."""
    texts = _texts(path) if is_zip(path) else [path]
    if len(texts) == 1:
        return texts[0], None
    english = _named_for("en", texts)
    # Of two files, the other is the translation whatever its name; its language is checked later.
    others = _named_for(language, texts) or [text for text in texts if text.suffix != ".xml"]
    others = [text for text in others if text not in english]
    if len(english) != 1 or len(others) != 1:
        raise InputError(
            f"should hold an English file that ends in .en and one that ends in .{language}, "
            f"but holds {_listed(texts)}",
            path,
        )
    return english[0], others[0]


def _texts(path: Path) -> list[Path]:
    with open_archive(path) as archive:
        texts = [member for member in members(archive, path) if not _NO_TEXT.fullmatch(member.name)]
    if not texts:
        raise InputError("holds no text", path)
    if len(texts) > limits.UPLOAD_FILES:
        raise InputError(f"holds more than the limit of {limits.UPLOAD_FILES} texts; join them", path)
    return texts


def _named_for(language: str, texts: list[Path]) -> list[Path]:
    """As `Books.de-en.de`, `Books.en-pt_br.pt_br` and `novel.de.txt` are."""
    ending = re.compile(rf"(?i)(^|\.){language}(_[a-z]+)?(\.(txt|conllu|tt|gz))*$")
    return [text for text in texts if ending.search(text.name)]


def _listed(texts: list[Path]) -> str:
    return ", ".join(text.name[:60] for text in texts[:5]) + (", …" if len(texts) > 5 else "")
