"""Keeps a list of names that was typed or uploaded, so that it can be screened again."""

import secrets
import tempfile
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from ingest.files.name_lists import ListedName, read_name_list
from newstext import Problem
from newstext.cleaning import clean_line
from newstext.plurals import counted
from timelines.errors import NotFound
from timelines.screening.subjects import check_count, described, tagged
from timelines.service import Service
from timelines.store.screening import lists
from timelines.store.screening.lists import NameList

__all__ = ["NameList", "find_list", "keep_list", "kept_lists"]

MOST_FAULTS = 20


def keep_list(service: Service, files: Sequence[tuple[str, bytes]], tag: str = "") -> NameList:
    """Of the names in some files, each given with its name, and the followed ones with a tag."""
    names, faults = [described(one.slug) for one in tagged(service, tag)], []
    for label, content in files:
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder, "names")).write_bytes(content)
            try:
                rows = read_name_list(path)
            except Problem as problem:
                raise Problem(str(problem).replace(str(path), clean_line(label))) from None
        for row in rows:
            if isinstance(row, ListedName):
                names.append(row)
            else:
                faults.append(f"{clean_line(label)}, line {row.line}: {row.cause}")
    if faults and not names:
        raise Problem(faults[0])
    check_count(len(names))
    if len(faults) > MOST_FAULTS:
        faults[MOST_FAULTS:] = [f"And {len(faults) - MOST_FAULTS:,} more."]
    others = f" and {counted(len(names) - 1, 'other')}" * (len(names) > 1)
    title = f"Tagged {clean_line(tag)}" if tag and not files else names[0].entity.name + others
    made = NameList(secrets.token_hex(8), title, names, faults, service.clock())
    with service.database.write() as connection:
        lists.add(connection, made)
    return made


def find_list(service: Service, id: str) -> NameList:
    with service.database.read() as connection:
        if not (found := lists.by_id(connection, id)):
            raise NotFound(f"There is no such list. Only the latest {lists.KEPT} are kept.")
    return found


def kept_lists(service: Service) -> list[tuple[str, str, datetime]]:
    with service.database.read() as connection:
        return lists.titles(connection)
