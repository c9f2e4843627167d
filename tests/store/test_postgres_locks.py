"""Two connections, each on a thread, are made to meet at the worst moment."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from threading import Barrier

import psycopg
import pytest

from gamenight.store import Store, open_database
from gamenight.store.postgres_locks import MOST_LOCKS

pytestmark = pytest.mark.xdist_group("postgres")


@pytest.fixture
def stores(postgres_address):
    opening = partial(open_database, postgres_address, hosting=True)
    with closing(opening()) as one, closing(opening()) as other:
        yield Store(one, "test"), Store(other, "test")


def crossing(stores, keys, first_half, second_half):
    """Each does its first half, waits for the other's, and goes on. Returns the attempts made."""
    meeting, attempts = Barrier(2, timeout=10), [0, 0]

    def job(side):
        store, (first, second) = stores[side], keys[side]
        attempts[side] += 1
        with store.transaction():
            first_half(store, first)
            if attempts[side] == 1:
                meeting.wait()
            second_half(store, second)

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda side: stores[side].database.concurrently(partial(job, side)), (0, 1)))
    return sum(attempts)


def count_up(store, key):
    store.lock(key)
    store.memory.set(key, str(int(store.memory.get(key) or 0) + 1))


def test_work_under_different_locks_runs_side_by_side(stores):
    assert crossing(stores, ["ab", "cd"], count_up, count_up) == 2


def test_locks_wanted_in_opposite_orders_lose_no_update(stores):
    assert crossing(stores, ["ab", "ba"], count_up, count_up) in (3, 4)
    assert [stores[0].memory.get(key) for key in "ab"] == ["2", "2"]


def test_a_deadlock_over_rows_is_tried_again(stores):
    assert crossing(stores, ["ab", "ba"], Store.next_number, Store.next_number) > 2
    assert [stores[0].next_number(key) for key in "ab"] == [3, 3]


def test_the_loser_of_a_race_to_insert_looks_again(stores):
    holders = {}

    def look(store, game):
        holders[game] = store.games.holder("claim")

    def take_if_free(store, game):
        if holders[game] is None:
            store.games.set_claims(game, ["claim"])

    assert crossing(stores, [(1, 1), (2, 2)], look, take_if_free) == 3
    assert holders in ({1: None, 2: 1}, {1: 2, 2: None})


def test_both_may_be_the_first_to_use_a_counter(stores):
    ids = []
    crossing(stores, ["ab", "cd"], Store.lock, lambda s, _: ids.append(s.database.next_id("new")))
    assert sorted(ids) == [1, 2]


def test_a_violation_that_is_no_race_is_a_fault_and_not_tried_for_ever(stores):
    def job():
        with stores[0].transaction():
            stores[0].games.set_claims(1, ["twice", "twice"])

    with pytest.raises(psycopg.errors.UniqueViolation):
        stores[0].database.concurrently(job)


def test_a_transaction_may_want_more_locks_than_the_server_has(stores):
    def job():
        with stores[0].transaction():
            return [stores[0].lock(str(number)) for number in range(100 * MOST_LOCKS)]

    assert not any(stores[0].database.concurrently(job))


def test_a_command_has_the_database_to_itself(stores):
    bot, command = stores

    def job():
        with bot.transaction():
            count_up(bot, "a")

    with ThreadPoolExecutor(1) as pool, command.transaction():
        before = int(command.memory.get("a") or 0)
        counting = pool.submit(bot.database.concurrently, job)
        while not command.database.one("SELECT 1 FROM pg_locks WHERE NOT granted"):
            assert not counting.done()
        command.memory.set("a", str(before + 1))
    assert command.memory.get("a") == "2"
