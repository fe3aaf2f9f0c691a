import pytest

from lexapp.errors import InputError
from lexapp.files.xml import attribute, read_elements


def test_elements_are_found_in_any_namespace(write):
    path = write("a.xml", '<!DOCTYPE r SYSTEM "absent.dtd"><r xmlns="x"><u n=" e\u0301 "/><u n="b"/></r>')
    assert [attribute(element, "n") for element in read_elements(path, "u")] == ["é", "b"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('<!DOCTYPE r [<!ENTITY a "b">]><r><u>&a;</u></r>', "declares XML entities"),
        ("<r>\n<u></r>", "line 2: is not well-formed"),
        ("<u>" * 400 + "</u>" * 400, "depth"),
    ],
)
def test_bad_xml_is_refused(write, content, message):
    with pytest.raises(InputError, match=message):
        list(read_elements(write("a.xml", content), "u"))
