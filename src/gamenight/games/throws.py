"""Rock, paper and scissors, for the duel and the quick game alike."""

from typing import Literal

Throw = Literal["rock", "paper", "scissors"]

BEATS: dict[Throw, Throw] = {"rock": "scissors", "paper": "rock", "scissors": "paper"}
SPELLINGS: dict[Throw, tuple[str, ...]] = {
    "rock": ("rock", "r", "🪨"),
    "paper": ("paper", "p", "📄"),
    "scissors": ("scissors", "s", "scissor", "✂"),
}

_THROWS = {spelling: throw for throw, spellings in SPELLINGS.items() for spelling in spellings}


def parse_throw(words: str) -> Throw | None:
    return _THROWS.get(words.replace("\ufe0f", "").strip().rstrip(".!?,;:… ").lower())
