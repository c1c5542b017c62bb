"""The names that a received problem may get. This is pure."""

import re
import zlib

from ..plan.address import page_and_id
from ..plan.names import before_a_number

_LONGEST_NAME = 24
_MOST_OF_ONE_NAME = 999
_LETTER = r"(?:Problem |Task )?([A-Za-z][0-9]?)(?:[.:)]|\s[-\u2013\u2014])\s"


def letter_in(title: str) -> str:
    letter = re.match(_LETTER, title)
    return letter[1].lower() if letter else ""


def names_for(title: str, url: str) -> list[str]:
    """Best first: its letter, then names from its address and its title, then one of those with a
    number. Only a problem with no readable name gets a checksum."""
    words = re.sub(_LETTER if letter_in(title) else r"^(Problem|Task) \w+\W+", "", title, count=1)
    page, number = page_and_id(url)
    names = [
        re.sub("[^a-z0-9]", "", text.lower())[:_LONGEST_NAME] for text in (page, words, number)
    ]
    names = list(filter(None, names)) or [f"problem{zlib.crc32(ascii((title, url)).encode())}"]
    numbered = [f"{before_a_number(names[0])}{n}" for n in range(2, _MOST_OF_ONE_NAME + 1)]
    return list(dict.fromkeys(filter(None, [letter_in(title), *names, *numbered])))
