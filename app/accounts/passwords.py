"""User names as they are compared, and passwords as they are kept."""

import asyncio
import unicodedata
from concurrent.futures import ThreadPoolExecutor

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError

from app.core.messages import Msg, Refused
from app.core.normalising import normalised_start

SHORTEST = 8
LONGEST = 200
MOST_READ = 5 * LONGEST  # nothing that is stored is typed so long

# Argon2id, sized for a small server. A hash names its own parameters, so they can be raised at any time.
_HASHER = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
# However many sign in at once, they take no more than this from the tables.
_THREADS = ThreadPoolExecutor(2, "passwords")


class WrongPassword(Refused):
    """It counts against the user name."""


def login_key(login: str) -> str:
    """The same for user names that differ only in case, width, spacing or invisible characters."""
    folded = unicodedata.normalize("NFKC", normalised_start(login, MOST_READ).casefold())
    kept = (character for character in folded if unicodedata.category(character) not in ("Cc", "Cf", "Cs"))
    return " ".join("".join(kept).split())


async def hashed(password: str) -> str:
    if not SHORTEST <= len(password) <= LONGEST:
        raise Refused(Msg("account.password-length", least=SHORTEST, most=LONGEST))
    return await asyncio.wrap_future(_THREADS.submit(_HASHER.hash, _encoded(password)))


async def is_right(password: str, hash: str | None) -> bool:
    return await asyncio.wrap_future(_THREADS.submit(_verify, _encoded(password), hash))


def _verify(password: bytes, hash: str | None) -> bool:
    if hash is None:
        _HASHER.hash(password)  # an unknown name takes as long as a wrong password
        return False
    try:
        return _HASHER.verify(hash, password)
    except (VerificationError, InvalidHashError):
        return False


def _encoded(password: str) -> bytes:
    """Keyboards differ in whether "й" is one character or two."""
    return normalised_start(password, MOST_READ).encode(errors="surrogatepass")
