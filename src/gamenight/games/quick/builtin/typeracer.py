"""Retype a sentence. It is drawn, or else marked, so that pasting it cannot win."""

from gamenight.content.judge import is_right
from gamenight.content.sentences import sentence
from gamenight.core.art import Sentence
from gamenight.core.text import lines
from gamenight.games.quick.game import Deal, QuickGame, missed
from gamenight.games.quick.puzzles import Guess, Picture, Race, Ruling

FASTEST = 250  # words a minute
WORD = 5  # characters, as typists count
MARK = "\N{ZERO WIDTH SPACE}"

_PASTED = Ruling("refused", "that was pasted. Type it yourself!")
_TOO_FAST = Ruling("refused", f"that is over {FASTEST} WPM, which is too fast to be typed.")


def ask(deal: Deal[None]) -> Race:
    wanted = sentence(deal.chance.choice)
    # Between the words, the marks do not trip up a screen reader.
    marked = wanted.replace(" ", f"{MARK} ")
    return Race(
        prompt="Type the sentence in the picture.",
        answers=(wanted,),
        picture=Picture(Sentence(wanted), marked, lines("Type this sentence:", marked)),
    )


def judge(guess: Guess) -> Ruling:
    if guess.text.count(MARK) > 1:
        return _PASTED
    if not is_right(guess.text, guess.answers, spelling=True):
        return missed(guess)
    words, minutes = len(guess.answers[0]) / WORD, guess.seconds / 60
    if words > FASTEST * minutes:
        return _TOO_FAST
    return Ruling("right", f"{words / minutes:.0f} WPM")


GAME = QuickGame(
    alias="type",
    name="Typeracer",
    seconds=30,
    how="Type the sentence without a slip. Capitals and punctuation don't matter.",
    ask=ask,
    judge=judge,
)
