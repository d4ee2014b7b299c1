"""What is kept for a browser is named and enciphered by its own cookies, so a stolen database opens none."""

import hashlib
import json
import secrets

SALT_BYTES = 16


class Seal:
    def __init__(self, *known_to_the_browser: str) -> None:
        self._key = hashlib.sha256(json.dumps(known_to_the_browser).encode()).digest()
        self.name = hashlib.sha256(self._key).hexdigest()

    def close(self, plain: bytes) -> bytes:
        salt = secrets.token_bytes(SALT_BYTES)
        return salt + self._masked(salt, plain)

    def open(self, sealed: bytes) -> bytes:
        return self._masked(sealed[:SALT_BYTES], sealed[SALT_BYTES:])

    def _masked(self, salt: bytes, data: bytes) -> bytes:
        """SHAKE-256 as a stream cipher, since `cryptography` does not install on every machine."""
        stream = hashlib.shake_256(self._key + salt).digest(len(data))
        return (int.from_bytes(data) ^ int.from_bytes(stream)).to_bytes(len(data))
