import re


def marked(source):
    """Breaks out of an attribute and opens a tag, unless it is escaped. It names where it was put in."""
    return f"'\"><x-{source}>"


def let_through(page):
    return set(re.findall(r"<x-([a-z]+)", page)) | set(
        re.findall(r"""(?:href|src)=["'](javascript):""", page)
    )


def shown_as_text(page):
    return set(re.findall(r"&lt;x-([a-z]+)", page))
