"""The msgpack subset that is hashed: one value has one reading, in every language."""

import re
from functools import lru_cache
from typing import Annotated, Any, TypeVar, dataclass_transform

import msgpack
import msgspec

from rolloff_protocol.errors import AuditFailed, CannotCheck

MAX_DEPTH = 64
MAX_INT = 2**53 - 1

Hash = Annotated[bytes, msgspec.Meta(min_length=32, max_length=32)]
Key = Hash
Signature = Annotated[bytes, msgspec.Meta(min_length=64, max_length=64)]
Id = Annotated[bytes, msgspec.Meta(min_length=16, max_length=16)]
Count = Annotated[int, msgspec.Meta(ge=0, le=MAX_INT)]

T = TypeVar("T")

# How msgspec words an unknown field, word or tag.
_NEWER = re.compile("Object contains unknown field|Invalid enum value|Invalid value")


@dataclass_transform(frozen_default=True)
class Record(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Logged data. A field that this release does not know could change its meaning."""


pack = msgspec.msgpack.Encoder().encode


_sorted = msgspec.msgpack.Encoder(order="deterministic").encode


def same(a: object, b: object) -> bool:
    """Equality as other languages have it: in Python, True equals 1."""
    return _sorted(a) == _sorted(b)


def unpack(raw: bytes) -> Any:
    """Decodes bytes that somebody else wrote, and refuses all that is outside the subset."""
    try:
        value = msgpack.unpackb(raw)
        check_plain(value)
    except ValueError as error:
        raise AuditFailed(f"it is not valid msgpack of the allowed kind ({error})") from None
    # One comparison finds duplicate keys and padded encodings. The hash is still over `raw`.
    if pack(value) != raw:
        raise AuditFailed("it repeats a key or is not in the shortest encoding")
    return value


def typed(value: Any, kind: type[T]) -> T:
    try:
        return msgspec.convert(value, kind, builtin_types=(bytes,))
    except msgspec.ValidationError as error:
        if _NEWER.match(str(error)):
            raise CannotCheck("it has a field or a value from a later release") from None
        raise AuditFailed(f"it is malformed ({error})") from None


def check_plain(value: Any, depth: int = MAX_DEPTH) -> None:
    """Raises ValueError for what JavaScript and Python would read differently."""
    kind = type(value)
    if kind is int:
        if not -MAX_INT <= value <= MAX_INT:
            raise ValueError("an integer is too large")
    elif kind is str:
        if value.startswith("\ufeff"):
            raise ValueError("a text begins with a byte order mark")
    elif kind is dict or kind is list:
        if depth == 0:
            raise ValueError("it is nested too deeply")
        if kind is dict and not all(map(_is_field, value)):
            raise ValueError("a key is not a field name")
        for item in value.values() if kind is dict else value:
            check_plain(item, depth - 1)
    elif kind is not bytes and kind is not bool and value is not None:
        raise ValueError("it holds a float or an extension")


@lru_cache(maxsize=256)
def _is_field(key: object) -> bool:
    return isinstance(key, str) and re.fullmatch(r"[a-z][a-z0-9_]*", key) is not None
