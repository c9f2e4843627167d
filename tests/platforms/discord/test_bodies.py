"""Every other test has its requests checked. These show that the check can fail."""

import pytest

from tests.outside import outside
from tests.platforms.discord.bodies import SPEC, check_against_spec


def with_button(label):
    button = {"type": 2, "style": 2, "label": label, "custom_id": "1:a"}
    return {"content": "Pick", "components": [{"type": 1, "components": [button]}]}


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/channels/1/messages", with_button("x" * 81)),
        ("/channels/1/messages", {"content": "Hello", "nonce": "x" * 26}),
        ("/channels/1/messages", {"contents": "Hello"}),
        ("/channels/1/threads", {"name": "🎲", "type": 12, "auto_archive_duration": 5}),
        ("/channel/1/messages", with_button("x")),
    ],
)
def test_what_discord_would_refuse_is_caught(path, body):
    outside(SPEC)
    check_against_spec("POST", "/channels/1/messages", with_button("x" * 80))
    with pytest.raises(AssertionError):
        check_against_spec("POST", path, body)
