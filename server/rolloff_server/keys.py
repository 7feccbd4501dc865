"""All that derives from a room's one secret, so that any process can compute it."""

import hmac

from rolloff_protocol.crypto import Signer, tagged
from rolloff_protocol.entries import ROLES, Role
from rolloff_protocol.state import State


class RoomKeys:
    def __init__(self, secret: bytes) -> None:
        self._secret = secret
        self.signer = Signer(self._derive(b"key"))

    def side_secret(self, draw: bytes, side: int) -> bytes:
        return self._derive(b"secret", draw, bytes([side]))

    def salt(self, draw: bytes, use: str) -> bytes:
        return self._derive(b"salt", draw, use.encode())[:16]

    def tokens(self, state: State) -> dict[Role, bytes]:
        return {
            role: self._derive(b"link", state.links.count(role).to_bytes(8), role.encode())[:16]
            for role in ROLES
        }

    def role_of(self, state: State, token: bytes) -> Role | None:
        tokens = self.tokens(state).items()
        return next((role for role, valid in tokens if hmac.compare_digest(valid, token)), None)

    def _derive(self, use: bytes, *pieces: bytes) -> bytes:
        return hmac.digest(self._secret, tagged("derive", use, b"\0", *pieces), "sha256")
