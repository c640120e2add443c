import os
import subprocess
import uuid
from contextlib import suppress

import pytest
from sqlalchemy import make_url

from timelines.service import Service
from timelines.settings import Settings


@pytest.fixture
def settings(tmp_path, parser_model):
    return Settings(home=tmp_path / "home", lookup=False, parser_model=parser_model, partitions=2)


@pytest.fixture
def service(settings):
    with Service(settings) as opened:
        yield opened


@pytest.fixture
def small_disk(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=16m", "tmpfs", disk]).returncode:
        pytest.skip("this user may not mount a small file system")
    yield disk
    subprocess.run(["umount", disk], check=True)


def _server(variable):
    if address := os.environ.get(variable):
        return address
    reason = f'{variable} is not set: eval "$(.ci/servers start)"'
    return (pytest.fail if os.environ.get("REQUIRE_SERVERS") == "1" else pytest.skip)(reason)


@pytest.fixture
def database_url():
    """An empty PostgreSQL database."""
    import psycopg

    server, name = _server("TEST_DATABASE_URL"), f"test_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        yield make_url(server).set(database=name).render_as_string(hide_password=False)
        connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def kafka_options():
    """The settings for a Kafka broker, with a prefix that no other test has."""
    from kafka import KafkaAdminClient
    from kafka.errors import KafkaError

    servers, prefix = _server("TEST_KAFKA_SERVERS"), f"test-{uuid.uuid4().hex[:12]}."
    yield {"kafka_servers": servers, "kafka_prefix": prefix, "kafka_session_seconds": 6}
    with suppress(KafkaError), KafkaAdminClient(bootstrap_servers=servers) as admin:
        if topics := [topic for topic in admin.list_topics() if topic.startswith(prefix)]:
            admin.delete_topics(topics)


def _moved(request, settings):
    changes = {}
    if "postgresql" in request.param:
        changes["database_url"] = request.getfixturevalue("database_url")
    if "kafka" in request.param:
        changes |= request.getfixturevalue("kafka_options")
    return settings.model_copy(update=changes)


@pytest.fixture(params=["sqlite", "postgresql", "sqlite+kafka", "postgresql+kafka"])
def any_settings(request, settings):
    """Each store with each stream."""
    return _moved(request, settings)


@pytest.fixture
def any_service(any_settings):
    with Service(any_settings) as opened:
        yield opened


@pytest.fixture(params=["sqlite", "postgresql"])
def any_store_settings(request, settings):
    """Each store, with the embedded stream."""
    return _moved(request, settings)


@pytest.fixture
def any_store_service(any_store_settings):
    with Service(any_store_settings) as opened:
        yield opened


@pytest.fixture
def kafka_service(settings, kafka_options):
    with Service(settings.model_copy(update=kafka_options)) as opened:
        yield opened
