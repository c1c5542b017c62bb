"""The names that a received problem may get. This is pure."""

import re
import zlib
from urllib.parse import parse_qsl

from ..plan.names import before_a_number

_LONGEST_NAME = 24
_MOST_OF_ONE_NAME = 999
_LETTER = r"(?:Problem |Task )?([A-Za-z][0-9]?)(?:[.:)]|\s[-\u2013\u2014])\s"
# The last part of an address that names no problem in particular.
_GENERAL_PAGE = r"(?i)(show|view)?[-_]?(problem|task|question)s?(show|view|set)?|show|view|index"


def letter_in(title: str) -> str:
    letter = re.match(_LETTER, title)
    return letter[1].lower() if letter else ""


def names_for(title: str, url: str) -> list[str]:
    """Best first: its letter, then names from its address and its title, then one of those with a
    number. Only a problem with no readable name gets a checksum."""
    path, _, query = url.partition("#")[0].partition("?")
    words = re.sub(_LETTER if letter_in(title) else r"^(Problem|Task) \w+\W+", "", title, count=1)
    page, number = _name_of_page(path), _id_in(query)
    if re.fullmatch(_GENERAL_PAGE, page):
        page = number
    names = [
        re.sub("[^a-z0-9]", "", text.lower())[:_LONGEST_NAME] for text in (page, words, number)
    ]
    names = list(filter(None, names)) or [f"problem{zlib.crc32(ascii((title, url)).encode())}"]
    numbered = [f"{before_a_number(names[0])}{n}" for n in range(2, _MOST_OF_ONE_NAME + 1)]
    return list(dict.fromkeys(filter(None, [letter_in(title), *names, *numbered])))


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
