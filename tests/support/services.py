"""Finding Postgres and Redis. Without one, its tests skip, loudly; CI fails on any skip."""

import getpass
import os
import secrets
from contextlib import contextmanager
from functools import cache

import psycopg
import pytest
import redis
from sqlalchemy import make_url


@cache
def _find_postgres():
    if named := os.environ.get("KOZYR_TEST_POSTGRES"):
        return named
    for user in (getpass.getuser(), "postgres"):
        url = f"postgresql://{user}@127.0.0.1:5432/postgres"
        try:
            psycopg.connect(url, connect_timeout=5).close()
        except psycopg.OperationalError:
            continue
        return url
    return None


@contextmanager
def postgres_database(encoding="UTF8"):
    """The URL of a new database, which is dropped afterwards."""
    admin = _find_postgres() or pytest.skip(
        "NO POSTGRES: start one on port 5432, or name one that may create databases in KOZYR_TEST_POSTGRES"
    )
    name = f"kozyr_test_{secrets.token_hex(6)}"
    with psycopg.connect(admin, autocommit=True) as connection:
        locale = "" if encoding == "UTF8" else "LOCALE 'C'"
        connection.execute(f"CREATE DATABASE {name} ENCODING '{encoding}' {locale} TEMPLATE template0")
    try:
        yield make_url(admin).set(database=name).render_as_string(hide_password=False)
    finally:
        with psycopg.connect(admin, autocommit=True) as connection:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def new_database(kind, folder):
    if kind == "sqlite":
        yield f"sqlite:///{folder / 'kozyr.db'}"
    else:
        with postgres_database() as url:
            yield url


def redis_url():
    if named := os.environ.get("KOZYR_TEST_REDIS"):
        return named
    url = "redis://127.0.0.1:6379/15"
    try:
        with redis.Redis.from_url(url) as client:
            client.ping()
    except redis.RedisError:
        pytest.skip("NO REDIS: start one on port 6379, or name one in KOZYR_TEST_REDIS")
    return url
