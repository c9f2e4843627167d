"""Choices such as "all of the above", which speak of the others and so must come after them."""

import re

_CATCH_ALL = re.compile(
    r"(?:all|none|both|neither|any|either)"
    r"(?: of (?:these|those|them|the above)\b.*| (?:the )?above)\.?$|(?:both|neither)\.?$",
    re.IGNORECASE,
)


def is_catch_all(choice: str) -> bool:
    return bool(_CATCH_ALL.match(choice))
