"""One platform's part of the database."""

from collections.abc import Iterator
from contextlib import contextmanager

from gamenight.store.allowances import Allowances
from gamenight.store.boards import Boards
from gamenight.store.chat_settings import ChatSettings
from gamenight.store.cooldowns import Cooldowns
from gamenight.store.database import Database
from gamenight.store.decks import Decks
from gamenight.store.games import Games
from gamenight.store.leases import Leases
from gamenight.store.ledger import Ledger
from gamenight.store.member_lists import MemberLists
from gamenight.store.members import Members
from gamenight.store.memory import Memory
from gamenight.store.mvps import Mvps
from gamenight.store.outbox import Outbox
from gamenight.store.pace import ChatPace
from gamenight.store.packs import Packs
from gamenight.store.people import People
from gamenight.store.periods import Periods
from gamenight.store.personal import Personal
from gamenight.store.players import Players
from gamenight.store.pruning import Pruning
from gamenight.store.records import Records
from gamenight.store.reports import LastQuestions, Reports
from gamenight.store.rooms import Rooms
from gamenight.store.rounds import Rounds
from gamenight.store.seen import Seen
from gamenight.store.timers import Timers
from gamenight.store.traces import Traces
from gamenight.store.uploads import Uploads
from gamenight.store.web import WebPosts, WebSeats


class Store:
    def __init__(self, database: Database, platform: str) -> None:
        self.database = database
        self.platform = platform
        self.allowances = Allowances(database, platform)
        self.boards = Boards(database, platform)
        self.chat_settings = ChatSettings(database, platform)
        self.cooldowns = Cooldowns(database, platform)
        self.decks = Decks(database, platform)
        self.games = Games(database, platform)
        self.last_questions = LastQuestions(database, platform)
        self.leases = Leases(database, platform)
        self.ledger = Ledger(database, platform)
        self.member_lists = MemberLists(database, platform)
        self.members = Members(database, platform)
        self.memory = Memory(database, platform)
        self.mvps = Mvps(database, platform)
        self.outbox = Outbox(database, platform)
        self.pace = ChatPace(database, platform)
        self.packs = Packs(database)
        self.people = People(database, platform)
        self.periods = Periods(database, platform)
        self.personal = Personal(database, platform)
        self.players = Players(database, platform)
        self.pruning = Pruning(database, platform)
        self.records = Records(database, platform)
        self.reports = Reports(database)
        self.rooms = Rooms(database, platform)
        self.rounds = Rounds(database, platform)
        self.seen = Seen(database, platform)
        self.timers = Timers(database, platform)
        self.traces = Traces(database, platform)
        self.uploads = Uploads(database)
        self.web_posts = WebPosts(database, platform)
        self.web_seats = WebSeats(database, platform)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self.members.discard()  # whatever a failed transaction left behind
        with self.database.transaction():
            yield
            self.members.flush()

    def lock(self, key: str) -> bool:
        return self.database.lock(f"{self.platform}:{key}")

    def next_number(self, counter: str) -> int:
        """Counts 1, 2, 3 without gaps, for numbers that people see."""
        [(value,)] = self.database.all(
            "INSERT INTO counters (name, value) VALUES (?, 1)"
            " ON CONFLICT (name) DO UPDATE SET value = counters.value + 1 RETURNING value",
            (f"{self.platform}:{counter}",),
        )
        return int(value)
