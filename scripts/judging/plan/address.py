"""Find a problem's names in its address. This is pure."""

import re
from urllib.parse import parse_qsl

# The last part of an address that names no problem in particular.
_GENERAL_PAGE = r"(?i)(show|view)?[-_]?(problem|task|question)s?(show|view|set)?|show|view|index"


def page_and_id(url: str) -> tuple[str, str]:
    """The name of its page, and the id in its query. Either may be empty."""
    path, _, query = url.partition("#")[0].partition("?")
    page, number = _name_of_page(path), _id_in(query)
    return number if re.fullmatch(_GENERAL_PAGE, page) else page, number


def _name_of_page(address: str) -> str:
    parts = address.strip("/").split("/")[3:]  # Those after the host.
    if not parts or "." in parts[-1]:
        return ""
    if len(parts[-1]) <= 2:  # From contest/118/problem/A, 118A.
        return "".join(filter(str.isdigit, parts[:-1])) + parts[-1]
    return parts[-1]


def _id_in(query: str) -> str:
    """As in ?id=1042 or ?cid=7&pid=1003, where cid is that of a contest."""
    for key, value in parse_qsl(query):
        if re.search("(?i)id|num|problem|task", key) and not re.match("(?i)cid|contest", key):
            return value
    return ""
