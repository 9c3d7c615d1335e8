"""Messages to bytes and back: a 4-byte big-endian length, then one msgpack map."""

from collections.abc import Iterator
from typing import Any, TypeVar, cast

import msgpack
import msgspec

from sixes_protocol.errors import Code, Refusal
from sixes_protocol.events import AnyEvent, Event
from sixes_protocol.requests import Request

REQUEST_BYTES = 4096
EVENT_BYTES = 1024 * 1024

_Message = TypeVar("_Message", Request, Event)
_pack = msgspec.msgpack.Encoder().encode


def by_type(family: type[_Message]) -> dict[Any, type[_Message]]:
    return {kind.__struct_config__.tag: kind for kind in family.__subclasses__()}


_REQUESTS = by_type(Request)
_EVENTS = by_type(Event)


def frame(message: Request | Event) -> bytes:
    body = _pack(message)
    return len(body).to_bytes(4) + body


def with_fields(framed: bytes, **more: object) -> bytes:
    """Add fields that any message may have: a request's `id`, or its answer's `re`."""
    body = _pack(fields_of(framed) | more)
    return len(body).to_bytes(4) + body


def fields_of(framed: bytes) -> dict[str, Any]:
    return _unpack(framed[4:])


class Unframer:
    """A reader that turns a stream, cut anywhere, into maps.

    It is of no more use after a `bad_frame`.
    """

    __slots__ = ("_limit", "_rest")

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._rest = bytearray()

    def feed(self, received: bytes) -> Iterator[dict[str, Any]]:
        rest = self._rest
        rest += received
        while len(rest) >= 4:
            end = 4 + int.from_bytes(rest[:4])
            if end - 4 > self._limit:
                raise Refusal(Code.BAD_FRAME, f"A frame holds at most {self._limit} bytes.")
            if len(rest) < end:
                return
            body = rest[4:end]
            del rest[:end]
            yield _unpack(body)


def _unpack(body: bytes | bytearray) -> dict[str, Any]:
    try:
        # unpackb bounds every string, list and map by the size of the body.
        fields = msgpack.unpackb(body)
    except (ValueError, TypeError, OverflowError, msgpack.UnpackException):
        fields = None
    if not isinstance(fields, dict):
        raise Refusal(Code.BAD_FRAME, "A frame holds exactly one msgpack map with string keys.")
    return fields


def read_request(fields: dict[str, Any]) -> Request:
    """Validate a request. Raises a `bad_message` refusal that names the field at fault."""
    if None in fields.values():  # Many languages write a field that is left out as nil.
        fields = {name: value for name, value in fields.items() if value is not None}
    request = _convert(fields, _REQUESTS)
    if request is None:
        raise Refusal(Code.BAD_MESSAGE, f"`type` is one of: {', '.join(_REQUESTS)}.")
    return request


def read_event(fields: dict[str, Any]) -> AnyEvent | None:
    """Validate an event. Return None for a type that this version does not know."""
    return cast("AnyEvent | None", _convert(fields, _EVENTS))


def read_re(fields: dict[str, Any]) -> int | None:
    """Return the `id` of the request that an event answers, if it answers one."""
    re = fields.get("re")
    return re if type(re) is int else None


def _convert(fields: dict[str, Any], kinds: dict[Any, type[_Message]]) -> _Message | None:
    name = fields.get("type")
    if not isinstance(name, str) or name not in kinds:
        return None
    try:
        return msgspec.convert(fields, kinds[name])
    except msgspec.ValidationError as fault:
        raise Refusal(Code.BAD_MESSAGE, f"In `{name}`: {str(fault)[:200]}.") from None
