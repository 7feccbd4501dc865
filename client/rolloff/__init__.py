"""The Rolloff SDK. What this module exports is public; its submodules are not."""

from rolloff.events import (
    Ask,
    Challenge,
    Claim,
    Event,
    Links,
    Notice,
    Reply,
    Result,
    Revision,
    Seat,
    Side,
    Verdict,
)
from rolloff.hosting import create
from rolloff.joining import join
from rolloff.reading import compare
from rolloff.saving import save
from rolloff.sheets import Character, Sheet
from rolloff.table import Table
from rolloff.verifying import verify
from rolloff_protocol.audit import Audit
from rolloff_protocol.compare import Comparison
from rolloff_protocol.errors import (
    AuditFailed,
    BadInput,
    BadTerms,
    CannotCheck,
    Refused,
    RolloffError,
    Unreachable,
)
from rolloff_protocol.odds.model import Odds

__all__ = [
    "Ask",
    "Audit",
    "AuditFailed",
    "BadInput",
    "BadTerms",
    "CannotCheck",
    "Challenge",
    "Character",
    "Claim",
    "Comparison",
    "Event",
    "Links",
    "Notice",
    "Odds",
    "Refused",
    "Reply",
    "Result",
    "Revision",
    "RolloffError",
    "Seat",
    "Sheet",
    "Side",
    "Table",
    "Unreachable",
    "Verdict",
    "compare",
    "create",
    "join",
    "save",
    "verify",
]  # fmt: skip
