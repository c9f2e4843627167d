"""A stand-in for the signal-cli daemon, on loopback or a Unix socket.

It is stricter than the real one: a parameter that it does not know is refused and kept in
`misuses`. Faults in calls are scripted with `spoil`; those of people are traits of a `Person`.
"""

import asyncio
import json
import re
from collections import defaultdict, deque
from contextlib import suppress
from itertools import count

from tests.platforms.signal.fake_account import ACCOUNT, Account, Misuse, Refusal

PARAMETERS = {
    "send": "groupId recipients message mentions textStyles attachments",
    "remoteDelete": "groupId targetTimestamp",
    "sendAdminDelete": "groupId targetAuthor targetTimestamp",
    "updateGroup": "groupId name description members removeMembers"
    " setPermissionAddMember setPermissionEditDetails",
    "quitGroup": "groupId admins delete",
    "listGroups": "groupId",
    "listContacts": "recipients allRecipients",
    "listDevices": "",
    "updateProfile": "givenName",
    "version": "",
    "listAccounts": "",
    "subscribeReceive": "",
    "unsubscribeReceive": "subscription",
    "subscribeCallEvents": "",
}
LISTS = (
    "recipients",
    "mentions",
    "textStyles",
    "attachments",
    "members",
    "removeMembers",
    "admins",
)

# What `spoil` takes, beside a `Refusal` to answer with and an `asyncio.Event` to wait for.
WORKS = "works"
DOES_NOTHING = "answers {} and does nothing"
CUT_OFF_AFTER = "takes effect, and the connections drop before the answer"
FAILS_AFTER = "takes effect, and answers with an error"


class FakeDaemon:
    def __init__(self, clock, *, mode="manual", multi_account=False):
        self.clock = clock
        self.account = Account(clock)
        self.numbers = [ACCOUNT]
        self.mode = mode
        self.multi_account = multi_account
        self.version = "0.14.6"
        self.splits_lines = False
        self.calls = []
        self.misuses = []
        self.queued = deque()  # at Signal, until somebody listens
        self.holds_queue = False  # the daemon is slow to fetch it
        self.subscriptions = {}  # by number: the client, and whether it asked for it
        self.address = None
        self._subscription_numbers = count()
        self._script = defaultdict(deque)
        self._clients = set()
        self._tasks = set()

    async def start(self, path=None):
        """Again at the same address, if it was stopped."""
        if path:
            self._server = await asyncio.start_unix_server(self._serve, path, limit=1 << 24)
            self.address = str(path)
        else:
            host, port = self.address or ("127.0.0.1", 0)
            self._server = await asyncio.start_server(self._serve, host, port, limit=1 << 24)
            self.address = self._server.sockets[0].getsockname()

    async def stop(self):
        self._server.close()
        self.drop_connections()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def drop_connections(self):
        self.subscriptions.clear()
        for client in self._clients:
            client.close()

    def spoil(self, method, *outcomes):
        """How the next calls of a method go."""
        self._script[method].extend(outcomes)

    def called(self, method):
        return [params for name, params in self.calls if name == method]

    def receive(self, envelope, **beside):
        """An envelope reaches Signal's server."""
        self.queued.append({"account": ACCOUNT, "envelope": envelope, **beside})
        if not self.holds_queue:
            self.fetch()

    def fetch(self, most=None):
        listening = self.subscriptions or self.mode == "on-start"
        for _ in range(min(len(self.queued), most or len(self.queued)) if listening else 0):
            notice = self.queued.popleft()
            notice["envelope"]["serverDeliveredTimestamp"] = int(self.clock() * 1000)
            info = notice["envelope"].get("dataMessage", {}).get("groupInfo", {})
            if group := self.account.groups.get(info.get("groupId")):
                group.is_known = True
            for number, (client, asked) in self.subscriptions.items():
                params = {"subscription": number, "result": notice} if asked else notice
                self._write(client, {"jsonrpc": "2.0", "method": "receive", "params": params})

    def write_raw(self, data):
        for client, _ in self.subscriptions.values():
            client.write(data)

    async def _serve(self, reader, client):
        self._clients.add(client)
        self._tasks.add(asyncio.current_task())
        if self.mode != "manual":
            self._subscribe(client, asked=False)
        try:
            with suppress(ConnectionError, asyncio.CancelledError):
                while line := await reader.readline():
                    self._tasks.add(asyncio.create_task(self._answer(client, line.decode())))
        finally:
            self.subscriptions = {n: s for n, s in self.subscriptions.items() if s[0] is not client}
            self._clients.remove(client)
            client.close()

    def _subscribe(self, client, *, asked):
        number = next(self._subscription_numbers)
        self.subscriptions[number] = (client, asked)
        if not self.holds_queue:
            self.fetch()  # so the backlog comes before the answer
        return number

    def _write(self, client, value):
        line = json.dumps(value, ensure_ascii=False).encode() + b"\n"
        size = 7 if self.splits_lines else len(line)
        for start in range(0, len(line), size):
            if not client.is_closing():
                client.write(line[start : start + size])

    async def _answer(self, client, line):
        try:
            request, _ = json.JSONDecoder().raw_decode(line)
        except ValueError:
            self._write(client, _failure(None, Refusal(-32700, "Bad JSON")))
            return
        if request and isinstance(request, list):
            self._write(client, [await self._response(client, each) for each in request])
        elif not isinstance(request, dict):
            self._write(client, _failure(None, Refusal(-32600, "invalid request")))
        elif (response := await self._response(client, request))["id"] is not None:
            self._write(client, response)

    async def _response(self, client, request):
        try:
            method, params = self._checked(request)
            self.calls.append((method, params))
            result = await self._scripted(client, method, params)
        except Refusal as refusal:
            if isinstance(refusal, Misuse):
                self.misuses.append(str(refusal))
            return _failure(request.get("id"), refusal)
        return {"jsonrpc": "2.0", "result": result, "id": request.get("id")}

    def _checked(self, request):
        method, params = request.get("method"), request.get("params") or {}
        has_only_known_keys = request.keys() <= {"jsonrpc", "id", "method", "params"}
        if not (has_only_known_keys and method and "jsonrpc" in request and type(params) is dict):
            raise Refusal(-32600, "invalid request")
        if method not in PARAMETERS or (method == "listAccounts" and not self.multi_account):
            raise Refusal(-32601, "Method not implemented")
        self._check_account(method, params.pop("account", None))
        for key in [key for key in params if f"{key}s" in LISTS]:
            value = params.pop(key)
            params[f"{key}s"] = value if isinstance(value, list) else [value]
        if unknown := params.keys() - set(PARAMETERS[method].split()):
            raise Misuse(f"{method} has no parameter {min(unknown)}")
        stamp = params.get("targetTimestamp", 1 << 31)
        are_lists = all(isinstance(params.get(key, []), list) for key in LISTS)
        if not (are_lists and isinstance(stamp, int) and stamp >= 1 << 31):
            raise Refusal(-32603, "ClassCastException")
        return method, params

    def _check_account(self, method, number):
        if self.multi_account and number and number not in self.numbers:
            raise Refusal(-32602, "Specified account does not exist")
        needs_one = hasattr(self.account, _snake(method))
        if self.multi_account and needs_one and not number and len(self.numbers) != 1:
            raise Refusal(-32602, "Method requires valid account parameter")

    async def _scripted(self, client, method, params):
        outcome = self._script[method].popleft() if self._script[method] else WORKS
        if isinstance(outcome, Refusal):
            raise outcome
        if isinstance(outcome, asyncio.Event):
            await outcome.wait()
        result = {} if outcome == DOES_NOTHING else self._perform(client, method, params)
        if outcome == CUT_OFF_AFTER:
            self.drop_connections()
        if outcome == FAILS_AFTER:
            raise Refusal(-32603, "Failed to send message: timeout (SocketTimeoutException)")
        return result

    def _perform(self, client, method, params):
        match method:
            case "version":
                return {"version": self.version}
            case "listAccounts":
                return [{"number": number} for number in self.numbers]
            case "subscribeReceive":
                return self._subscribe(client, asked=True)
            case "subscribeCallEvents":
                return next(self._subscription_numbers)
            case "unsubscribeReceive":
                if not self.subscriptions.pop(params["subscription"], None):
                    raise Refusal(-1, "Unknown subscription id")
                return {}
        command = getattr(self.account, _snake(method))
        return command(**{_snake(key): value for key, value in params.items()})


def _snake(name):
    return re.sub("[A-Z]", lambda letter: f"_{letter[0].lower()}", name)


def _failure(request_id, refusal):
    return {"jsonrpc": "2.0", "error": refusal.error, "id": request_id}
