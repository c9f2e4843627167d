"""A real Synapse on loopback, with its stock settings wherever a test can live with them."""

import hmac
import itertools
import json
import secrets
import socket
import subprocess
import time
import urllib.error
import urllib.request
from base64 import b64encode
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

PYTHON = Path(__file__).parents[3] / ".tools/synapse/bin/python"
SERVER_NAME = "games.test"

_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@dataclass(frozen=True)
class Login:
    id: str
    password: str
    device: str
    token: str


class Synapse:
    def __init__(self, folder):
        self._folder = folder
        self._secret = secrets.token_hex(16)
        self._numbers = itertools.count(1)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"

    def __enter__(self):
        settings, log = self._folder / "settings.yaml", self._folder / "log"
        settings.write_text(json.dumps(self._settings()))  # JSON is YAML
        with log.open("w") as output:
            command = [PYTHON, "-m", "synapse.app.homeserver", "--config-path", settings]
            self._process = subprocess.Popen(
                command, cwd=self._folder, stdout=output, stderr=output
            )
        try:
            self._wait_until_up(log)
            self._admin = self._register("admin", is_admin=True)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.wait()

    def account(self, name="user", *, limited=False) -> Login:
        """Unless it is to be limited, it is exempted in the way that `doctor` advises."""
        login = self._register(name)
        if not limited:
            path = f"/_synapse/admin/v1/users/{login.id}/override_ratelimit"
            self.ask("POST", path, {}, self._admin.token)
        return login

    def call(self, login, method, *path, body=None):
        """A request to the client API, without any client in between."""
        url = "/_matrix/client/v3/" + "/".join(quote(part, safe="") for part in path)
        return self.ask(method, url, {} if body is None and method != "GET" else body, login.token)

    def ask(self, method, path, body=None, token=""):
        data = None if body is None else json.dumps(body).encode()
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        request = urllib.request.Request(self.url + path, data, headers, method=method)
        with _direct.open(request, timeout=30) as response:
            return json.load(response)

    def history(self, login, room):
        """The room's events as the server holds them, oldest first."""
        path = f"/_matrix/client/v3/rooms/{quote(room)}/messages?dir=f&limit=1000"
        return self.ask("GET", path, token=login.token)["chunk"]

    def _register(self, name, is_admin=False):
        path = "/_synapse/admin/v1/register"
        nonce, password = self.ask("GET", path)["nonce"], secrets.token_hex(8)
        localpart = f"user{next(self._numbers)}"
        claim = f"{nonce}\0{localpart}\0{password}\0{'admin' if is_admin else 'notadmin'}"
        form = {
            "nonce": nonce,
            "username": localpart,
            "displayname": name,
            "password": password,
            "admin": is_admin,
            "mac": hmac.digest(self._secret.encode(), claim.encode(), "sha1").hex(),
        }
        made = self.ask("POST", path, form)
        return Login(made["user_id"], password, made["device_id"], made["access_token"])

    def _wait_until_up(self, log):
        deadline = time.monotonic() + 120
        while self._process.poll() is None and time.monotonic() < deadline:
            try:
                return self.ask("GET", "/_matrix/client/versions")
            except OSError:
                time.sleep(0.1)
        raise RuntimeError(f"Synapse did not start:\n{log.read_text()[-2000:]}")

    def _settings(self):
        quiet = self._folder / "logging.yaml"
        handlers = {"console": {"class": "logging.StreamHandler"}}
        root = {"level": "ERROR", "handlers": ["console"]}
        quiet.write_text(json.dumps({"version": 1, "handlers": handlers, "root": root}))
        listener = {"port": self.port, "bind_addresses": ["127.0.0.1"], "type": "http"}
        return {
            "server_name": SERVER_NAME,
            "public_baseurl": self.url,
            "listeners": [listener | {"resources": [{"names": ["client"]}]}],
            "database": {"name": "sqlite3", "args": {"database": ":memory:"}},
            "log_config": str(quiet),
            "signing_key": f"ed25519 test {b64encode(secrets.token_bytes(32)).decode()}",
            "registration_shared_secret": self._secret,
            "bcrypt_rounds": 4,
            # It talks to nobody else.
            "federation_domain_whitelist": [],
            "trusted_key_servers": [],
            "report_stats": False,
            # Every test's bot logs in from the same address. All other limits are the stock ones.
            "rc_login": {"address": {"per_second": 1000, "burst_count": 1000}},
            "max_upload_size": "1M",
            # Work that no test looks at.
            "presence": {"enabled": False},
            "push": {"enabled": False},
            "stats": {"enabled": False},
            "update_user_directory_from_worker": "nobody",
            "gc_thresholds": [100_000, 10, 10],
        }
