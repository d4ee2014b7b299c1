import pytest

from tests.support.processes import OwnPostgres
from tests.support.server import Server
from tests.support.services import postgres_database, redis_url


@pytest.fixture(scope="module")
def _pair():
    with (
        postgres_database() as url,
        Server(url, redis=redis_url()) as one,
        Server(url, redis=redis_url()) as other,
    ):
        yield one, other


@pytest.fixture
def pair(_pair):
    """Two processes on one Postgres and one Redis. A test that stops one starts it again."""
    yield _pair
    for server in _pair:
        server.hang_up()
        assert "Traceback" not in server.log(), server.log()


@pytest.fixture(scope="module")
def own_postgres():
    with OwnPostgres() as postgres:
        yield postgres
