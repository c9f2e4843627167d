"""A throw-away PostgreSQL server on loopback, for the tests and the benchmarks.

with running_server() as server:
    address = server.new_database()
"""

import itertools
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psycopg

USER, PASSWORD = "bot", "sesame-9"  # an ordinary user, who owns the databases


def programs():
    """The folder of the server's programs; None if it is not installed."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = shutil.which("initdb") or (debian[-1] if debian else None)
    return Path(initdb).parent if initdb else None


class Server:
    """With `durable`, it syncs its commits as a real one does."""

    def __init__(self, folder, *, durable=False):
        self._folder, self._durable = folder, durable
        self._numbers = itertools.count(1)
        self._spare = []
        self._as_its_user = {"cwd": folder}
        if os.geteuid() == 0:  # it refuses to run as root
            shutil.chown(folder, "postgres", "postgres")
            self._as_its_user |= {"user": "postgres", "group": "postgres", "extra_groups": []}
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        options = "-D db -U admin -E UTF8 --no-locale --no-sync".split()  # noqa: SIM905
        subprocess.run(
            [programs() / "initdb", *options], check=True, capture_output=True, **self._as_its_user
        )
        (folder / "db" / "pg_hba.conf").write_text(
            "host all admin 127.0.0.1/32 trust\nhost all all 127.0.0.1/32 password\n"
        )

    def start(self):
        options = ["-D", "db", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        options += [] if self._durable else ["-F", "--full_page_writes=off"]
        options += ["--deadlock_timeout=50ms"]
        with (self._folder / "log").open("ab") as log:
            self._process = subprocess.Popen(
                [programs() / "postgres", *options], stderr=log, **self._as_its_user
            )
        while True:
            try:
                return self.ask("SELECT 1")
            except psycopg.OperationalError:
                if self._process.poll() is not None:
                    raise RuntimeError((self._folder / "log").read_text()) from None
                time.sleep(0.02)

    def stop(self, *, crash=False):
        self._process.send_signal(signal.SIGQUIT if crash else signal.SIGINT)
        self._process.wait()

    def ask(self, sql, address=None):
        """Runs it as the server's administrator, in the database at `address` if one is given."""
        name = address.rpartition("/")[2] if address else "postgres"
        with psycopg.connect(
            f"postgresql://admin@127.0.0.1:{self.port}/{name}", autocommit=True
        ) as connection:
            cursor = connection.execute(sql)
            return cursor.fetchall() if cursor.description else []

    def new_database(self, options="LOCALE_PROVIDER icu ICU_LOCALE 'en'"):
        """By default it orders text as a dictionary does, like most real ones and unlike SQLite."""
        name = f"games{next(self._numbers)}"
        self.ask(f"CREATE DATABASE {name} OWNER {USER} TEMPLATE template0 {options}")
        return f"postgresql://{USER}:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    @contextmanager
    def borrowed_database(self):
        """An empty one. To clear it for the next borrower is quicker than to make another."""
        address = self._spare.pop() if self._spare else self.new_database()
        yield address
        self.disconnect(address)
        for (schema,) in self.ask(
            f"SELECT nspname FROM pg_namespace WHERE nspowner = '{USER}'::regrole", address
        ):
            self.ask(f"DROP SCHEMA {schema} CASCADE", address)
        self._spare.append(address)

    def disconnect(self, address):
        """Cuts every connection to that database, and waits until the server has let go of them."""
        self.ask(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
            f" WHERE datname = '{address.rpartition('/')[2]}' AND usename = '{USER}'"
        )


@contextmanager
def running_server(*, durable=False):
    with tempfile.TemporaryDirectory(prefix="gamenight-postgres-") as folder:
        server = Server(Path(folder), durable=durable)
        server.start()
        try:
            server.ask(f"CREATE USER {USER} PASSWORD '{PASSWORD}'")
            yield server
        finally:
            server.stop(crash=True)  # which is quicker, as it writes nothing out
