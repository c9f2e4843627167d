"""What people type around an answer in a chat: markup, mentions, openers and afterthoughts."""

import re

_OPENERS = (
    *("is it", "it is", "it's", "that's", "that is", "is that", "was it", "it was"),
    *("i think", "i guess", "i believe", "i reckon", "i'd say", "i'll say", "i say"),
    *(
        "my guess is",
        "my guess",
        "my answer",
        "my answer is",
        "the answer is",
        "answer is",
        "answer",
    ),
    *("maybe", "perhaps", "probably", "definitely", "must be", "it must be", "could it be"),
    *("how about", "what about", "what is", "who is", "in", "pretty sure", "i'm pretty sure"),
    *("i'm sure", "i'm guessing", "i bet", "gotta be", "got to be", "has to be", "might be"),
    *("could be", "it could be", "it might be", "it has to be", "i'll go with", "is this"),
    *("they're", "they are", "are they", "surely", "obviously", "actually", "wait", "easy"),
    *("um", "umm", "ummm", "uh", "uhh", "uhhh", "er", "erm", "hm", "hmm", "hmmm", "ah", "oh"),
    *("ooh", "ok", "okay", "idk", "lol"),
)
_CLOSERS = (
    "i think",
    "i guess",
    "maybe",
    "perhaps",
    "probably",
    "right",
    "i believe",
    "i reckon",
    "of course",
    "for sure",
    "obviously",
    "lol",
    "haha",
)

OPENING_WORDS = frozenset(phrase.split()[0].replace("'", "") for phrase in _OPENERS)
CLOSING_WORDS = frozenset(phrase.split()[-1] for phrase in _CLOSERS)


def _any_of(phrases: tuple[str, ...]) -> str:
    return "|".join(sorted(phrases, key=len, reverse=True)).replace("'", "['’]?")


_OPENER = re.compile(rf"(?:{_any_of(_OPENERS)})(?:[,:]|\.+(?=\s))?\s+(?=\S)", re.IGNORECASE)
_CLOSER = re.compile(rf"(?<=\S)\s(?:{_any_of(_CLOSERS)})$", re.IGNORECASE)
# A mention, a custom emoji, an emoji written as its :name:, or a smiley with a letter in it.
_TAG = re.compile(r"<(?:@[!&]?|#|a?:\w+:)\d+>|(?<!\w):[a-z][\w+-]*:(?!\w)|(?<!\S):-?[DPpOo3](?!\S)")
_MARKUP = " *_~`|\"'“”‘’«»()[]"
_MOST_ASIDES = 4


def without_tags(text: str) -> str:
    return _TAG.sub(" ", text) if ":" in text or "<" in text else text


def without_aside(text: str) -> str:
    """The text less one opener or closing remark, or unchanged when it has none."""
    if opener := _OPENER.match(text):
        return text[opener.end() :]
    return _CLOSER.sub("", text)


def bare_guess(text: str) -> str:
    """The text without chat markup, openers and end punctuation. Case and signs are kept."""
    text = _trimmed(" ".join(without_tags(text).split()))
    for _ in range(_MOST_ASIDES):
        shorter = _trimmed(without_aside(text))
        if shorter == text:
            break
        text = shorter
    return text


def _trimmed(text: str) -> str:
    return text.lstrip(_MARKUP + ">=¿¡").rstrip(_MARKUP + ".,;!?…。！？")
