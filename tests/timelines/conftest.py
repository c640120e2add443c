import os
import shutil
import subprocess
import uuid
from contextlib import contextmanager, suppress

import pytest
from sqlalchemy import make_url

from timelines.service import Service
from timelines.settings import Settings


@pytest.fixture
def settings(tmp_path, parser_model):
    return Settings(home=tmp_path / "home", lookup=False, parser_model=parser_model, partitions=2)


@pytest.fixture(scope="session")
def open_new(tmp_path_factory):
    """Opens a new store. Its tables are copied, since migrating costs more than most tests."""
    with Service(Settings(home=tmp_path_factory.mktemp("migrated"))) as migrated:
        file = migrated.database.file

    def opened(settings):
        if not (settings.database_url or settings.home.exists()):
            settings.home.mkdir(mode=0o700)
            shutil.copy(file, settings.home)
        return Service(settings)

    return opened


@pytest.fixture
def service(settings, open_new):
    with open_new(settings) as opened:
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


@contextmanager
def _new_database(template="template1"):
    import psycopg

    server, name = _server("TEST_DATABASE_URL"), f"test_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        yield make_url(server).set(database=name).render_as_string(hide_password=False)
        connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def database_url():
    """An empty PostgreSQL database."""
    with _new_database() as url:
        yield url


@pytest.fixture(scope="session")
def _migrated_database(tmp_path_factory):
    with _new_database() as url:
        Service(Settings(home=tmp_path_factory.mktemp("unused"), database_url=url)).close()
        yield make_url(url).database


@pytest.fixture
def _database_with_tables(_migrated_database):
    with _new_database(_migrated_database) as url:
        yield url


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
        is_opened = not {"any_service", "any_store_service"}.isdisjoint(request.fixturenames)
        fixture = "_database_with_tables" if is_opened else "database_url"
        changes["database_url"] = request.getfixturevalue(fixture)
    if "kafka" in request.param:
        changes |= request.getfixturevalue("kafka_options")
    return settings.model_copy(update=changes)


@pytest.fixture(params=["sqlite", "postgresql", "sqlite+kafka", "postgresql+kafka"])
def any_settings(request, settings):
    """Each store with each stream."""
    return _moved(request, settings)


@pytest.fixture
def any_service(any_settings, open_new):
    with open_new(any_settings) as opened:
        yield opened


@pytest.fixture(params=["sqlite", "postgresql"])
def any_store_settings(request, settings):
    """Each store, with the embedded stream."""
    return _moved(request, settings)


@pytest.fixture
def any_store_service(any_store_settings, open_new):
    with open_new(any_store_settings) as opened:
        yield opened


@pytest.fixture
def kafka_service(settings, kafka_options, open_new):
    with open_new(settings.model_copy(update=kafka_options)) as opened:
        yield opened
