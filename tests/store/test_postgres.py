import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import psycopg
import pytest

from gamenight.core.errors import Problem
from gamenight.store import Store, StoreUnavailable, migrating, open_database
from tests.postgres import PASSWORD
from tests.store.test_sqlite import add_migration

pytestmark = pytest.mark.xdist_group("postgres")


@pytest.fixture
def address(postgres_address):
    return postgres_address


@pytest.fixture
def connect(address):
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(closing(open_database(address, **options)))


def memory(database):
    return Store(database, "test").memory


def refusal(address):
    with pytest.raises(Problem) as problem:
        open_database(address)
    assert not problem.value.__cause__
    return str(problem.value)


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        (PASSWORD, "sesame-8", "password authentication failed"),
        ("/games", "/missing", "does not exist"),
        (PASSWORD, "open@sesame", "%40"),
        (PASSWORD, "open/sesame", "%2F"),
        (PASSWORD, "sesame%zz", "%25"),
        ("@", ".", "cannot be read"),
        ("/games", "/games?sesame=", "cannot be read"),
        ("postgresql:", "postgresql+psycopg:", "start it with postgresql://"),
    ],
)
def test_a_wrong_address_is_explained_without_its_password(postgres, right, wrong, words):
    address = f"postgresql://bot:{PASSWORD}@127.0.0.1:{postgres.port}/games"
    said = refusal(address.replace(right, wrong))
    assert words in said
    assert "sesame" not in said


def test_without_the_extra_it_says_what_to_install(address, tmp_path):
    script = "import sys; sys.modules['psycopg'] = None; from gamenight.cli import main; main()"
    command = [sys.executable, "-c", script, "audit", "--db", address]
    ran = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)
    assert (ran.returncode, ran.stderr.count("\n")) == (1, 1)
    assert f"{sys.executable} -m pip install '.[postgres]'" in ran.stderr


def test_a_database_that_no_bot_has_used_is_not_taken_for_the_bots(postgres):
    address = postgres.new_database()
    for _ in range(2):  # the first refusal made no tables
        with pytest.raises(Problem, match="No bot has used"):
            open_database(address, existing=True)
    open_database(address).close()
    open_database(address, existing=True).close()


def test_a_database_that_cannot_serve_is_refused(postgres):
    address = postgres.new_database()
    assert "--encoding=UTF8" in refusal(postgres.new_database("ENCODING LATIN1"))
    postgres.ask(f"ALTER DATABASE {address.rpartition('/')[2]} OWNER TO admin")
    assert "the owner of the database" in refusal(address)


def test_a_newer_format_is_refused(connect, address):
    connect().run("UPDATE format SET version = 99")
    assert "upgrade gamenight" in refusal(address)


def test_processes_that_start_together_migrate_once(connect, tmp_path, monkeypatch):
    def start_four():
        with ThreadPoolExecutor(4) as pool:
            return list(pool.map(lambda _: connect(hosting=True), range(4)))

    for database in start_four():
        memory(database).set("kept", "once")
        database.close()
    add_migration(monkeypatch, tmp_path, "UPDATE memory SET value = value || '!';")
    assert {memory(database).get("kept") for database in start_four()} == {"once!"}


def test_the_copy_from_before_a_migration_can_be_put_back(
    postgres, address, connect, tmp_path, monkeypatch
):
    database = connect()
    memory(database).set("kept", "yes")
    last = database.next_id("games")
    add_migration(monkeypatch, tmp_path, "DROP INDEX seen_by_age; DELETE FROM memory;")
    assert memory(connect()).get("kept") is None
    copy = f"gamenight_before_version_{migrating.latest_version()}"
    postgres.ask(
        f"ALTER SCHEMA gamenight RENAME TO upgraded; ALTER SCHEMA {copy} RENAME TO gamenight",
        address,
    )
    with monkeypatch.context() as older:
        files = migrating._files()[:-1]
        older.setattr(migrating, "_files", lambda: files)
        restored = connect()
        assert (memory(restored).get("kept"), restored.next_id("games")) == ("yes", last + 1)
    assert memory(connect()).get("kept") is None  # and it can be migrated again


def test_a_migration_that_fails_changes_nothing(connect, tmp_path, monkeypatch):
    memory(connect()).set("kept", "yes")
    add_migration(monkeypatch, tmp_path, "DELETE FROM memory; DROP TABLE missing;")
    with pytest.raises(psycopg.errors.UndefinedTable):
        connect()
    monkeypatch.undo()
    assert memory(connect()).get("kept") == "yes"


def test_no_migration_runs_under_an_older_bot(postgres, address, connect, tmp_path, monkeypatch):
    older = connect(hosting=True)
    add_migration(monkeypatch, tmp_path, "DELETE FROM memory;")
    assert "stop every process" in refusal(address)
    postgres.disconnect(address)
    connect()
    monkeypatch.undo()
    with pytest.raises(StoreUnavailable, match="upgrade gamenight"), older.transaction():
        pass


@pytest.mark.parametrize(
    ("first", "second", "words"),
    [
        (("signal",), ("signal",), "already running Signal"),
        (("discord", (0, 1), 4), ("discord", (1, 2), 4), "shard 1 of Discord"),
        (("discord", (), 2), ("discord", (1,), 2), "shard 1 of Discord"),
        (("discord", (0,), 2), ("discord", (1,), 4), "same shardCount"),
        (("discord",), ("discord", (1,), 2), "same shardCount"),
    ],
)
def test_two_bots_cannot_host_the_same(connect, first, second, words):
    running, starting = connect(hosting=True), connect(hosting=True)
    running.occupy(*first)
    starting.occupy("matrix")
    with pytest.raises(Problem, match=words):
        starting.occupy(*second)
    running.close()
    starting.occupy(*second)


def test_a_bot_that_was_replaced_while_cut_off_waits_for_its_place(postgres, address, connect):
    first = connect(hosting=True)
    first.occupy("signal")
    postgres.disconnect(address)
    second = connect(hosting=True)
    second.occupy("signal")
    with pytest.raises(StoreUnavailable, match="already running"):
        memory(first).get("kept")
    second.close()
    assert memory(first).get("kept") is None
    with pytest.raises(Problem, match="already running"):
        connect(hosting=True).occupy("signal")


def test_a_transaction_that_loses_its_connection_stores_none_of_itself(postgres, address, connect):
    database = connect()
    with pytest.raises(StoreUnavailable), database.transaction():  # noqa: PT012
        memory(database).set("before", "yes")
        postgres.disconnect(address)
        with pytest.raises(StoreUnavailable):
            memory(database).get("before")
        memory(database).set("after", "yes")
    assert database.all("SELECT * FROM memory") == []


def test_an_error_that_was_swallowed_is_not_taken_for_a_commit(connect):
    database = connect()
    with (
        pytest.raises(RuntimeError, match="nothing can be committed"),
        database.transaction(),
        pytest.raises(psycopg.errors.UndefinedTable),
    ):
        database.all("SELECT * FROM missing")


def test_an_outage_is_explained_and_then_forgotten(postgres, connect):
    database, idle = connect(), connect()
    memory(database).set("kept", "yes")
    postgres.stop()
    try:
        with pytest.raises(StoreUnavailable, match="check that PostgreSQL is running") as problem:
            memory(database).get("kept")
    finally:
        postgres.start()
    assert PASSWORD not in str(problem.value)
    assert memory(database).get("kept") == memory(idle).get("kept") == "yes"
