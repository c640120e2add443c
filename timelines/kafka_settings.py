"""The settings that move the stream to Apache Kafka."""

from pydantic import BaseModel, Field


class KafkaSettings(BaseModel):
    """How to reach the brokers."""

    kafka_servers: str = Field(
        default="", description="Brokers as `host:port,host:port`. Without it, the embedded log."
    )
