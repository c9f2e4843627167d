"""Signs the bot's device with its account's identity. Apps warn of other devices, or shun them."""

import base64
import json
import logging

from Crypto.Signature import eddsa

from gamenight.platforms.matrix.account import PASSWORD_VARIABLE, Account
from gamenight.platforms.matrix.homeserver import Homeserver, Json, Refusal

log = logging.getLogger(__name__)


class _Key:
    def __init__(self, user: str, seed: str) -> None:
        self._user = user
        self._private = eddsa.import_private_key(bytes.fromhex(seed))
        self._public = _base64(self._private.public_key().export_key(format="raw"))
        self.id = f"ed25519:{self._public}"

    def description(self, usage: str) -> Json:
        return {"user_id": self._user, "usage": [usage], "keys": {self.id: self._public}}

    def signed(self, thing: Json) -> Json:
        bare = {key: value for key, value in thing.items() if key not in ("signatures", "unsigned")}
        canonical = json.dumps(bare, ensure_ascii=False, separators=(",", ":"), sort_keys=True)
        signature = eddsa.new(self._private, "rfc8032").sign(canonical.encode())
        return bare | {"signatures": {self._user: {self.id: _base64(signature)}}}


class PublishedKeys:
    """What the server shows others of the account's keys."""

    def __init__(self, user: str, answer: Json) -> None:
        self._user = user
        self.devices: dict[str, Json] = answer.get("device_keys", {}).get(user, {})
        self.signers = set(answer.get("self_signing_keys", {}).get(user, {}).get("keys", ()))

    def is_signed(self, device: str) -> bool:
        signatures = self.devices.get(device, {}).get("signatures", {}).get(self._user, {})
        return not self.signers.isdisjoint(signatures)


async def published_keys(server: Homeserver, user: str) -> PublishedKeys:
    return PublishedKeys(user, await server.post("keys", "query", body={"device_keys": {user: []}}))


async def cross_sign(server: Homeserver, account: Account, device: str, fingerprint: str) -> bool:
    """False if the server won't have it; the log then says what to do."""
    published = await published_keys(server, account.user)
    if published.is_signed(device):
        return True
    device_keys = published.devices.get(device, {})
    if device_keys.get("keys", {}).get(f"ed25519:{device}") != fingerprint:
        log.warning(
            "matrix: the server lists other keys for the bot's device than it has: "
            "delete %s and start once with %s set.",
            account.folder.key_store,
            PASSWORD_VARIABLE,
        )
        return False
    identity = account.folder.identity()
    master, signer = _Key(account.user, identity.master), _Key(account.user, identity.self_signing)
    try:
        if signer.id not in published.signers:
            await _publish(server, account, master, signer)
        signed = {account.user: {device: signer.signed(device_keys)}}
        answer = await server.post("keys", "signatures", "upload", body=signed)
    except Refusal as refusal:
        log.warning("matrix: the bot's device is not cross-signed: %s.", _remedy(refusal))
        return False
    return not answer.get("failures")


async def _publish(server: Homeserver, account: Account, master: _Key, signer: _Key) -> None:
    keys = {
        "master_key": master.description("master"),
        "self_signing_key": master.signed(signer.description("self_signing")),
    }
    try:
        await server.post("keys", "device_signing", "upload", body=keys)
    except Refusal as challenge:
        # An app has given the account an identity already. Replacing that takes the password.
        if challenge.status != 401 or not account.password or _approval_page(challenge):
            raise
        auth = account.credentials() | {"session": challenge.body.get("session")}
        await server.post("keys", "device_signing", "upload", body=keys | {"auth": auth})
        log.info("matrix: replaced the cross-signing identity of %s.", account.user)


def _approval_page(challenge: Refusal) -> str:
    """Servers that log in through a web page ask for consent there, in place of a password."""
    match challenge.body.get("params"):
        case {"m.oauth": {"url": url}} | {"org.matrix.cross_signing_reset": {"url": url}}:
            return str(url)
    return ""


def _remedy(refusal: Refusal) -> str:
    if page := _approval_page(refusal):
        return f"allow an identity reset at {page}, then restart the bot"
    if refusal.status == 401:
        return f"start once with the account's password in {PASSWORD_VARIABLE}"
    return f"the server said {refusal}"


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode().rstrip("=")
