"""Web Push's formats: a message that only its browser can read (RFC 8291), and the site's signature (8292).

They are written here on `cryptography`, since pywebpush needs http-ece, which has no wheel. Import this late:
`cryptography` is heavy, and some machines do without it.
"""

import secrets
from base64 import urlsafe_b64decode, urlsafe_b64encode

import orjson
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import decode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

CURVE = ec.SECP256R1()
RECORD_BYTES = 4096
AUTH_BYTES = 16
POINT_BYTES = 65
LAST_RECORD = b"\x02"
SIGNATURE_SECONDS = 12 * 3600  # push services allow a day, and clocks differ


def to_text(data: bytes) -> str:
    return urlsafe_b64encode(data).rstrip(b"=").decode()


def from_text(text: str) -> bytes:
    return urlsafe_b64decode(text + "==")


class BrowserKeys:
    def __init__(self, p256dh: str, auth: str) -> None:
        """Raises `ValueError` for keys that no browser would have made."""
        self._point, self._auth = from_text(p256dh), from_text(auth)
        self._key = ec.EllipticCurvePublicKey.from_encoded_point(CURVE, self._point)
        if (len(self._point), len(self._auth)) != (POINT_BYTES, AUTH_BYTES):
            raise ValueError("a key has the wrong length")

    def encrypt(self, message: bytes) -> bytes:
        return self.encrypt_with(ec.generate_private_key(CURVE), secrets.token_bytes(16), message)

    def encrypt_with(self, key: ec.EllipticCurvePrivateKey, salt: bytes, message: bytes) -> bytes:
        """The key and the salt must serve for this message alone."""
        own = _point_of(key)
        both = b"WebPush: info\0" + self._point + own
        shared = HKDF(SHA256(), 32, self._auth, both).derive(key.exchange(ec.ECDH(), self._key))
        cipher = AESGCM(HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(shared))
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(shared)
        header = salt + RECORD_BYTES.to_bytes(4) + bytes([len(own)]) + own
        return header + cipher.encrypt(nonce, message + LAST_RECORD, None)


class SiteKey:
    def __init__(self, secret: int) -> None:
        self._key = ec.derive_private_key(secret, CURVE)
        self.public = to_text(_point_of(self._key))

    def authorization(self, service: str, site: str, now: float) -> str:
        """The header that tells the push service at this origin which site is sending."""
        claims = {"aud": service, "sub": site, "exp": int(now) + SIGNATURE_SECONDS}
        signed = ".".join(to_text(orjson.dumps(part)) for part in ({"typ": "JWT", "alg": "ES256"}, claims))
        r, s = decode_dss_signature(self._key.sign(signed.encode(), ec.ECDSA(SHA256())))
        return f"vapid t={signed}.{to_text(r.to_bytes(32) + s.to_bytes(32))}, k={self.public}"


def _point_of(key: ec.EllipticCurvePrivateKey) -> bytes:
    return key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
