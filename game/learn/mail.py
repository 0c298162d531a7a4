"""Turns a saved e-mail into the text in which codes are searched for."""

import html
import re
from email import message_from_bytes
from email.message import Message
from email.policy import Compat32
from itertools import count

from ..base.errors import LifeglowError

# The standard parser's time grows with the square of a header's length, and with lines times depth.
_MAX_HEADER_LENGTH = 1000
_MAX_LINES, _MAX_PARTS, _MAX_DEPTH = 100_000, 500, 12

_MEDIA_TYPES = ("image", "audio", "video")
_BLOCK_TAG = re.compile(r"</?(?:br|div|p|li|td|tr|pre|blockquote)\b[^<>]*+>", re.IGNORECASE)
_TAG = re.compile(r"<[^<>]*+>")
_ENTITY = re.compile(r"&#?\w{1,10};", re.ASCII)


class _ShortHeaders(Compat32):
    def header_source_parse(self, sourcelines: list[str]) -> tuple[str, str]:
        name, value = super().header_source_parse(sourcelines)
        return name, value[:_MAX_HEADER_LENGTH]


def mail_texts(data: bytes) -> list[list[str]]:
    """Return the body and each attachment as a list of versions, such as the plain one and the HTML."""
    if max(data.count(b"\n"), data.count(b"\r")) > _MAX_LINES:
        raise LifeglowError(f"This mail is too long: the limit is {_MAX_LINES:,} lines.")
    part_numbers = count(1)

    class LimitedMessage(Message):
        depth = 0

        def attach(self, payload: Message | str) -> None:
            if next(part_numbers) > _MAX_PARTS or self.depth >= _MAX_DEPTH:
                raise LifeglowError("This mail has too many parts.")
            if isinstance(payload, LimitedMessage):
                payload.depth = self.depth + 1
            super().attach(payload)

    try:
        return _texts_of(message_from_bytes(data, LimitedMessage, policy=_ShortHeaders()))
    except LifeglowError:
        raise
    except (ValueError, TypeError):  # The parser raises these for some malformed parameters.
        raise LifeglowError("This mail's headers are damaged.") from None


def html_text(markup: str) -> str:
    text = _TAG.sub("", _BLOCK_TAG.sub("\n", markup))
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text).replace("\xa0", " ")


def _texts_of(part: Message) -> list[list[str]]:
    if isinstance(data := part.get_payload(decode=True), bytes):
        if part.get_content_maintype() in _MEDIA_TYPES:
            return []
        text = data.decode(errors="replace")
        return [[html_text(text) if part.get_content_subtype() == "html" else text]]
    children = (child for child in part.get_payload() or () if isinstance(child, Message))
    texts = [versions for child in children for versions in _texts_of(child)]
    if texts and part.get_content_subtype() == "alternative":
        return [[text for versions in texts for text in versions]]
    return texts
