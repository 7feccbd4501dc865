"""The Rolloff SDK. What this module exports is public; its submodules are not."""

from rolloff.events import Challenge, Event, Links, Notice, Result, Revision, Seat, Side, Verdict
from rolloff.hosting import create
from rolloff.joining import join
from rolloff.saving import verify
from rolloff.table import Table
from rolloff_protocol.audit import Audit
from rolloff_protocol.errors import (
    AuditFailed,
    BadInput,
    BadTerms,
    CannotCheck,
    Refused,
    RolloffError,
    Unreachable,
)

__all__ = [
    "Audit", "AuditFailed", "BadInput", "BadTerms", "CannotCheck", "Challenge", "Event", "Links",
    "Notice", "Refused", "Result", "Revision", "RolloffError", "Seat", "Side", "Table",
    "Unreachable", "Verdict", "create", "join", "verify",
]  # fmt: skip
