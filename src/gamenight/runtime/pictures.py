"""Draws a message's attachments at delivery. What cannot be drawn falls back to text."""

import logging
from collections.abc import Sequence

from gamenight import media
from gamenight.core.art import File, Upload
from gamenight.core.messages import Message
from gamenight.runtime.logs import summary
from gamenight.store import Store

log = logging.getLogger(__name__)

Drawn = tuple[Message, list[File]]


def uploads_for(message: Message, store: Store) -> list[bytes | None]:
    return [
        store.uploads.get(attachment.art.digest) if isinstance(attachment.art, Upload) else None
        for attachment in message.attachments
    ]


def drawn(message: Message, uploads: Sequence[bytes | None]) -> Drawn:
    files = []
    for attachment, upload in zip(message.attachments, uploads, strict=True):
        try:
            file = media.draw(attachment.art, attachment.salt, upload)
        except media.DrawingFailed as failure:
            kind = type(attachment.art).__name__
            why = summary(failure.__cause__ or failure)  # its own words can name the answer
            log.warning("A %s could not be drawn, so it goes as text: %s", kind, why)
            return message.without_files(), []
        files.append(File(file.name, file.media_type, file.data, attachment.alt))
    return message, files
