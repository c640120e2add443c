"""kafka-python's clients, connected when first needed and replaced after any failure."""

import logging
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import RLock
from typing import Any

from kafka import KafkaAdminClient, KafkaConsumer, KafkaProducer
from kafka.errors import KafkaError
from kafka.net.compat import KafkaNetClient

from newstext import Problem
from timelines.errors import Unavailable
from timelines.settings.kafka import KafkaSettings

CONNECT_MS = 5_000
REQUEST_MS = 10_000
DELIVERY_MS = 20_000
# Well above what a stage accepts, so that too large a message is a dead letter with a reason.
MAX_RECORD_BYTES = 8_388_608  # the most that Confluent Cloud allows a topic

_HUNG_UP = "it hung up, as it does when the login or the TLS settings are wrong"


class _ConnectionFault(logging.Handler):
    """kafka-python logs why each attempt to connect failed, and raises only a timeout."""

    cause = ""

    def emit(self, record: logging.LogRecord) -> None:
        _, found, cause = record.getMessage().partition("Connection lost: ")
        if found:
            self.cause = _HUNG_UP if cause.endswith("socket disconnected") else cause


_fault = _ConnectionFault()
logging.getLogger("kafka").addHandler(_fault)
logging.getLogger("kafka").propagate = False


class Client:
    """One producer, consumer or admin client. Threads take turns with it."""

    def __init__(self, settings: KafkaSettings, kind: Any, *topics: str, **options: Any) -> None:
        self._servers = settings.kafka_servers
        self._kind = kind
        self._topics = topics
        self._options = _connection_options(settings) | options
        self._connected: Any = None
        self._network: Any = None
        self._turn = RLock()

    @contextmanager
    def use(self) -> Iterator[Any]:
        with self._turn:
            try:
                if not self._connected:
                    self._connected = self._connect()
                    # A leader that does not know the partitions yet would hand out none.
                    for topic in self._topics:
                        self._connected.partitions_for_topic(topic)
                yield self._connected
            except KafkaError as error:
                cause = str(error) if self._connected else _fault.cause or str(error)
                cause = cause.removesuffix(": None")
                self.close()
                raise Unavailable(
                    f"Kafka at {self._servers} cannot be used: {cause[:300].rstrip('.')}."
                ) from error

    @property
    def is_connected(self) -> bool:
        return self._connected is not None

    def close(self) -> None:
        with self._turn:
            with suppress(KafkaError):
                if isinstance(self._connected, KafkaConsumer):
                    self._connected.close(autocommit=False, timeout_ms=2_000)
                elif isinstance(self._connected, KafkaProducer):
                    self._connected.close(timeout=DELIVERY_MS / 1000)
                    self._network = None
                elif self._connected:
                    self._connected.close()
            if self._network:
                self._network.close()
            self._connected = self._network = None

    def _connect(self) -> Any:
        # A constructor that cannot connect leaves its thread and sockets for us to close.
        def network(**options: Any) -> Any:
            self._network = KafkaNetClient(**options)
            return self._network

        _fault.cause = ""
        try:
            return self._kind(*self._topics, kafka_client=network, **self._options)
        except ValueError as error:
            raise Problem(f"'kafka_servers' must look like host:9092 ({error}).") from None


def admin(settings: KafkaSettings) -> Client:
    return Client(settings, KafkaAdminClient)


def producer(settings: KafkaSettings) -> Client:
    return Client(
        settings,
        KafkaProducer,
        enable_idempotence=True,
        max_request_size=MAX_RECORD_BYTES,
        # Every publish ends with a flush. Until then, a partition's messages gather in one batch.
        batch_size=1_000_000,
        linger_ms=2_000,
        max_block_ms=REQUEST_MS,
        delivery_timeout_ms=DELIVERY_MS,
        metrics_enabled=False,
    )


def consumer(settings: KafkaSettings, *topics: str, group: str | None = None) -> Client:
    session = int(settings.kafka_session_seconds * 1000)
    return Client(
        settings,
        KafkaConsumer,
        *topics,
        group_id=group,
        enable_auto_commit=False,
        auto_offset_reset="earliest",
        isolation_level="read_committed",
        allow_auto_create_topics=False,
        session_timeout_ms=session,
        heartbeat_interval_ms=min(session // 6, 1_000),
        max_poll_interval_ms=1_800_000,
        metadata_max_age_ms=30_000,
        fetch_max_wait_ms=1_000,
        fetch_max_bytes=8_000_000,
        metrics_enabled=False,
    )


def _connection_options(settings: KafkaSettings) -> dict[str, Any]:
    plain, encrypted = (
        ("SASL_PLAINTEXT", "SASL_SSL") if settings.kafka_sasl else ("PLAINTEXT", "SSL")
    )
    return {
        "bootstrap_servers": settings.kafka_servers.replace(",", " ").split(),
        "client_id": "entity-timelines",
        "bootstrap_timeout_ms": CONNECT_MS,
        "request_timeout_ms": REQUEST_MS,
        "reconnect_backoff_max_ms": 2_000,
        "security_protocol": encrypted if settings.kafka_tls else plain,
        "ssl_context": _tls(settings) if settings.kafka_tls else None,
        "sasl_mechanism": settings.kafka_sasl,
        "sasl_plain_username": settings.kafka_username,
        "sasl_plain_password": settings.kafka_password,
    }


def _tls(settings: KafkaSettings) -> ssl.SSLContext:
    name = "kafka_ca_file"
    try:
        context = ssl.create_default_context(cafile=settings.kafka_ca_file or None)
        if settings.kafka_certificate_file:
            name = "kafka_certificate_file or kafka_key_file"
            key = settings.kafka_key_file or None
            context.load_cert_chain(settings.kafka_certificate_file, key, password="")
    except OSError as error:
        raise Problem(f"The file in {name} cannot be read: {error.strerror}.") from None
    return context
