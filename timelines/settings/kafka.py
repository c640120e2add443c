"""The settings that move the stream to Apache Kafka."""

from typing import Literal, Self

from pydantic import BaseModel, Field, model_validator


class KafkaSettings(BaseModel):
    """How to reach the brokers, and how topics are named and made."""

    kafka_servers: str = Field(
        default="",
        description="The brokers, as `host:port,host:port`. Without it, the stream is the log "
        "that is embedded in the store.",
    )
    kafka_prefix: str = Field(
        default="timelines.",
        pattern=r"^[A-Za-z0-9._-]{0,100}$",
        description="What the names of all topics and consumer groups begin with.",
    )
    kafka_replication: int | None = Field(
        default=None,
        ge=1,
        description="How many replicas a new topic gets. Without it, the broker decides.",
    )
    kafka_session_seconds: float = Field(
        default=15,
        ge=1,
        le=600,
        description="The seconds after which a dead worker's partitions pass to another.",
    )
    kafka_tls: bool = Field(default=False, description="Whether to connect with TLS.")
    kafka_ca_file: str = Field(
        default="",
        description="A PEM file of the authorities to trust. Without it, the system's are "
        "trusted. It needs `kafka_tls`.",
    )
    kafka_certificate_file: str = Field(
        default="", description="A PEM file with a client certificate. It needs `kafka_tls`."
    )
    kafka_key_file: str = Field(
        default="",
        description="A file with that certificate's key, unless the certificate's own file has it.",
    )
    kafka_sasl: Literal["PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512"] | None = Field(
        default=None, description="The SASL mechanism with which to log in. It needs the next two."
    )
    kafka_username: str = Field(default="", description="The user name for SASL.")
    kafka_password: str = Field(default="", repr=False, description="The password for SASL.")

    @model_validator(mode="after")
    def _leaves_no_protection_unused(self) -> Self:
        if not self.kafka_tls and (self.kafka_ca_file or self.kafka_certificate_file):
            raise ValueError("Kafka's certificates need kafka_tls = true")
        login = (self.kafka_sasl, self.kafka_username, self.kafka_password)
        if any(login) and not all(login):
            raise ValueError("kafka_sasl, kafka_username and kafka_password go together")
        return self
