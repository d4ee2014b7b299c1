"""A push service on loopback, and the browsers behind it. It checks and decrypts with code of its own."""

import hmac
import json
import secrets
import threading
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from tests.support.processes import eventually

CURVE = ec.SECP256R1()
SILENCE = "silence"


def to_text(data):
    return urlsafe_b64encode(data).rstrip(b"=").decode()


def from_text(text):
    return urlsafe_b64decode(text + "==")


def _hkdf(salt, secret, info):
    return hmac.digest(hmac.digest(salt, secret, "sha256"), info + b"\1", "sha256")


class Browser:
    """A subscription. `answers` are given in turn, then 201: a status, one with headers, or `SILENCE`."""

    def __init__(self, service):
        self.endpoint = f"{service.origin}/{secrets.token_hex(8)}"
        self.answers, self.requests = [], []
        self._key, self._auth = ec.generate_private_key(CURVE), secrets.token_bytes(16)
        self._point = self._key.public_key().public_bytes(
            serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        )

    @property
    def subscription(self):
        keys = {"p256dh": to_text(self._point), "auth": to_text(self._auth)}
        return {"endpoint": self.endpoint, "keys": keys}

    @property
    def messages(self):
        """Those that the service has taken."""
        return [request.message for request in self.requests if request.answer == 201]

    @property
    def titles(self):
        return [message["title"] for message in self.messages]

    def asked(self, count=1):
        """Waits for that request, and returns it."""
        eventually(lambda: len(self.requests) >= count)
        return self.requests[count - 1]

    def decrypt(self, body):
        salt, sender, sealed = body[:16], body[21:86], body[86:]
        agreed = self._key.exchange(ec.ECDH(), ec.EllipticCurvePublicKey.from_encoded_point(CURVE, sender))
        secret = _hkdf(self._auth, agreed, b"WebPush: info\0" + self._point + sender)
        key = _hkdf(salt, secret, b"Content-Encoding: aes128gcm\0")[:16]
        plain = AESGCM(key).decrypt(_hkdf(salt, secret, b"Content-Encoding: nonce\0")[:12], sealed, None)
        assert len(body) <= 4096 and plain.endswith(b"\2")
        return json.loads(plain[:-1])


def _signer(authorization, origin):
    """The key that has signed, if all is in order."""
    token, key = authorization.removeprefix("vapid t=").split(", k=")
    signed, _, signature = token.rpartition(".")
    r, s = (int.from_bytes(from_text(signature)[at : at + 32]) for at in (0, 32))
    public = ec.EllipticCurvePublicKey.from_encoded_point(CURVE, from_text(key))
    public.verify(utils.encode_dss_signature(r, s), signed.encode(), ec.ECDSA(hashes.SHA256()))
    claims = json.loads(from_text(signed.partition(".")[2]))
    assert claims["aud"] == origin and claims["sub"].startswith("https://")
    assert 0 < claims["exp"] - time.time() <= 86_400
    return key


class PushService(ThreadingHTTPServer):
    daemon_threads = True
    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin, self.browsers = f"http://127.0.0.1:{self.server_port}", {}

    def __enter__(self):
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def browser(self):
        browser = Browser(self)
        self.browsers[browser.endpoint] = browser
        return browser

    def subscribe(self, guest, language="en", **choices):
        browser = self.browser()
        body = browser.subscription | choices
        answer = guest.server.http.put(
            f"/api/notifications?lang={language}", json=body, headers=guest.headers
        )
        assert answer.status_code == 204, answer.text
        return browser


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        browser = self.server.browsers[self.server.origin + self.path]
        message = browser.decrypt(self.rfile.read(int(self.headers["Content-Length"])))
        assert self.headers["Content-Encoding"] == "aes128gcm"
        key = _signer(self.headers["Authorization"], self.server.origin)
        answer = browser.answers.pop(0) if browser.answers else 201
        status, headers = answer if isinstance(answer, tuple) else (answer, {})
        browser.requests.append(
            SimpleNamespace(message=message, headers=self.headers, key=key, answer=status, at=time.time())
        )
        if status == SILENCE:
            self.rfile.read()  # until the sender hangs up
            return
        self.send_response(status)
        for name, value in {"Content-Length": "0", **headers}.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass


def waiting_pushes(server, guest):
    """When each of this person's is next to be tried."""
    devices = server.sql(
        "SELECT id FROM subscriptions JOIN tokens ON hash = token_hash WHERE user_id = :id", id=guest.id
    )
    rows = server.sql("SELECT topic, retry_at FROM outbox WHERE kind = 'push'")
    return [row.retry_at for row in rows if (int(row.topic.split()[0]),) in devices]


def all_sent(server, *guests):
    eventually(lambda: not any(waiting_pushes(server, guest) for guest in guests))
