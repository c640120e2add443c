"""Long values, which a SQLite file holds as Zstandard frames. PostgreSQL compresses by itself."""

import json
import sqlite3
import threading
from typing import Any

import zstandard
from sqlalchemy import JSON, Dialect, LargeBinary, Text, TypeDecorator
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

# The next level costs more and gains nothing. The log, which keeps little, uses the default.
LEVEL = 6


class _Codec(threading.local):
    """Setting one up costs as much as a short value does, and no two threads may share it."""

    def __init__(self) -> None:
        self.pack = zstandard.ZstdCompressor(LEVEL).compress
        self.pack_quickly = zstandard.ZstdCompressor().compress
        self.unpack = zstandard.ZstdDecompressor().decompress


_codec = _Codec()


def pack(text: str) -> bytes:
    return _codec.pack(text.encode())


def unpack(stored: bytes | str) -> str:
    """A value that was written as plain text reads as it is."""
    return stored if isinstance(stored, str) else _codec.unpack(stored).decode()


def to_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


class PackedText(TypeDecorator[str]):
    """Python sees text. SQL that looks inside such a column must wrap it in `Unpacked`."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> bytes | str | None:
        return pack(value) if value is not None and dialect.name == "sqlite" else value

    def process_result_value(self, value: bytes | str | None, dialect: Dialect) -> str | None:
        return None if value is None else unpack(value)


class PackedBytes(TypeDecorator[bytes]):
    impl = LargeBinary
    cache_ok = True

    def process_bind_param(self, value: bytes | None, dialect: Dialect) -> bytes | None:
        return _codec.pack_quickly(value) if value and dialect.name == "sqlite" else value

    def process_result_value(self, value: bytes | None, dialect: Dialect) -> bytes | None:
        if value and dialect.name == "sqlite" and value.startswith(zstandard.FRAME_HEADER):
            return _codec.unpack(value)
        return value


class PackedJson(TypeDecorator[Any]):
    impl = JSON(none_as_null=True)
    cache_ok = True

    def bind_processor(self, dialect: Dialect) -> Any:
        if dialect.name == "sqlite":
            return lambda value: None if value is None else pack(to_json(value))
        return super().bind_processor(dialect)

    def result_processor(self, dialect: Dialect, coltype: Any) -> Any:
        if dialect.name == "sqlite":
            return lambda stored: stored and json.loads(unpack(stored))
        return super().result_processor(dialect, coltype)


Packed = PackedText | PackedBytes | PackedJson


class Unpacked(FunctionElement[str]):
    """The text of a `PackedText` column, in SQL."""

    type = Text()
    inherit_cache = True


@compiles(Unpacked)
def _as_it_is(element: Unpacked, compiler: SQLCompiler, **options: Any) -> str:
    return compiler.process(element.clauses, **options)


@compiles(Unpacked, "sqlite")
def _by_function(element: Unpacked, compiler: SQLCompiler, **options: Any) -> str:
    return f"unpack({compiler.process(element.clauses, **options)})"


def teach(connection: sqlite3.Connection, _: object) -> None:
    """Give a new SQLite connection the function behind `Unpacked`."""
    connection.create_function("unpack", 1, unpack, deterministic=True)
