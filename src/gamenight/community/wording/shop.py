"""What the shop says."""

from collections.abc import Collection, Sequence

from gamenight.community.shop import Ware
from gamenight.core.people import Member
from gamenight.core.text import Text, counted, joined, lines, text

EMPTY = text("Nothing is on sale here. An admin can add titles and roles in the settings.")
WHICH = text("Say what to buy, as in `!game buy Quiz Whiz`. `!game shop` shows what is on sale.")


def shop(wares: Sequence[Ware], owned: Collection[str], member: Member, coins: int) -> Text:
    return lines(
        text("🛒 **Shop** · {member}, you have {coins}.", member=member, coins=_coins(coins)),
        *(_offer(ware, ware.item in owned) for ware in wares),
        text("Buy one with `!game buy <name>`. A title shows in your stats and on the card."),
    )


def not_on_sale(nearest: str | None) -> Text:
    if nearest:
        return text("That isn't on sale. Did you mean `!game buy {name}`?", name=nearest)
    return text("That isn't on sale. `!game shop` shows what is.")


def too_dear(ware: Ware, coins: int) -> Text:
    return text(
        "**{name}** costs {price}, and you have {coins}. Win more in `!game random`.",
        name=ware.name,
        price=_coins(ware.price),
        coins=coins,
    )


def bought(member: Member, ware: Ware, left: int) -> Text:
    return text(
        "{member} bought the {kind} **{name}** for {price}, and has {left} left.",
        member=member,
        kind=_kind(ware),
        name=ware.name,
        price=_coins(ware.price),
        left=left,
    )


def worn_again(member: Member, title: str) -> Text:
    words = "{member}, you already own **{title}**, so you wear it at no cost."
    return text(words, member=member, title=title)


def role_owned(ware: Ware) -> Text:
    words = "You have already bought **{name}**. If you have lost the role, ask an admin."
    return text(words, name=ware.name)


def refunded(member: Member, price: int, reason: str) -> Text:
    return text(
        "{member}, I couldn't give you that role{reason}. It is refunded: {price}.",
        member=member,
        reason=f" ({reason})" if reason else "",
        price=_coins(price),
    )


def _offer(ware: Ware, is_owned: bool) -> Text:
    label = text("**{name}** ({kind})", name=ware.name, kind=_kind(ware))
    return joined(": ", (label, "yours" if is_owned else _coins(ware.price)))


def _kind(ware: Ware) -> str:
    return "role" if ware.role else "title"


def _coins(amount: int) -> str:
    return counted(amount, "coin")
