"""Makes packs of what has been read, and says what an operator should know about them."""

from collections.abc import Iterator, Sequence

from gamenight.content.packs import folded
from gamenight.core.settings import Configuration
from gamenight.games.quick.game import QuickGame
from gamenight.operations.packs.sources import Source, identity
from gamenight.store.pack_writing import Draft
from gamenight.store.packs import Pack


def draft_of(sources: Sequence[Source], name: str, game: QuickGame, community: str) -> Draft:
    """A question that an earlier source has too is left out."""
    first, *rest = sources
    questions = first.questions()
    seen = set(map(identity, questions)) if rest else set()
    for source in rest:
        new = [question for question in source.questions() if identity(question) not in seen]
        seen.update(map(identity, new))
        questions += new
    credited = dict.fromkeys(source.reading.credit for source in sources)
    return Draft(name, game.alias, community, questions, "; ".join(filter(None, credited)))


def notes_on(
    draft: Draft, game: QuickGame, packs: Sequence[Pack], configuration: Configuration
) -> Iterator[str]:
    """Whatever would make the new pack play otherwise than its owner expects."""
    name = draft.name
    settings = configuration.of(draft.community).game(game.alias)
    if settings.packs is not None and name not in map(folded, settings.packs):
        yield f'It is not asked until you add "{name}" to games.{game.alias}.packs in the settings.'
    if name in {folded(item.category) for item in (game.items() if game.items else ())}:
        yield (
            f"{game.name} has a category called {name} too, and that command draws from both."
            " To keep them apart, remove the pack and import it with another --name."
        )
    for pack in packs:
        if (pack.name, pack.game) == (name, game.alias) and pack.community != draft.community:
            if not pack.community:
                yield "In that community it takes the place of the shared pack of the same name."
            elif not draft.community:
                yield f"Community {pack.community} keeps its own pack of this name."
