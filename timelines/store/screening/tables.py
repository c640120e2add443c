"""Screening's tables. Findings themselves are worked out when they are asked for."""

from sqlalchemy import JSON, Column, ForeignKey, Table, Text

from timelines.store.engine.schema import Id, Moment, metadata, required

dismissals = Table(
    "dismissals",
    metadata,
    Column("subject", Text, primary_key=True),  # a slug, whether the name is followed or not
    Column("id", Text, primary_key=True),
    required("reason", Text),
    required("note", Text),
    required("finding", JSON),
    required("description", Text),
    required("at", Moment),
)
alert_readings = Table(
    "alert_readings",
    metadata,
    Column("entity", Id, ForeignKey("entities.id", ondelete="CASCADE"), primary_key=True),
    Column("article", Id, primary_key=True),
    required("at", Moment),
)
name_lists = Table(
    "name_lists",
    metadata,
    Column("id", Text, primary_key=True),
    required("title", Text),
    required("names", JSON),
    required("faults", JSON),
    required("at", Moment),
)
