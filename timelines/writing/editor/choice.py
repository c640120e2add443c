"""Which editor there is: the one in the settings, or else the one chosen on the dashboard."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from newstext import Problem
from newstext.cleaning import clean_line
from timelines.service import Service
from timelines.settings.editor import BATCH, OFF, endpoint
from timelines.store.editor import requests, state
from timelines.store.names import entities
from timelines.store.writing import daybook

# The dashboard's key is not in the store, so that no backup has it.
KEY_FILE = "editor.key"
LOOPBACK = ("localhost", "127.0.0.1", "::1")
LONGEST = 2000


@dataclass(frozen=True)
class Choice:
    """`address` may be `none` or `batch`. The dashboard cannot change one `in_settings`."""

    address: str = OFF
    model: str = ""
    key: str = field(default="", repr=False)
    in_settings: bool = False

    @property
    def is_on(self) -> bool:
        return self.address != OFF

    @property
    def is_live(self) -> bool:
        return self.address not in (OFF, BATCH)

    @property
    def trusted_hosts(self) -> list[str]:
        """Those that may be private: the operator's own choice, or this machine."""
        return [urlsplit(self.address).hostname or ""] if self.in_settings else list(LOOPBACK)


def chosen(service: Service) -> Choice:
    settings = service.settings
    if settings.editor != OFF:
        return Choice(settings.editor, settings.editor_model, settings.editor_key, in_settings=True)
    with service.database.read() as connection:
        stored = state.of(connection)
    return Choice(stored.address or OFF, stored.model, _key_for(service, stored.address))


def typed_choice(service: Service, address: str, model: str, key: str) -> Choice:
    """An empty key is the saved one, if that was given for the same address."""
    try:
        address = endpoint(address)
    except ValueError as error:
        raise Problem(f"That is no editor: {error}.") from None
    if max(map(len, (address, model, key))) > LONGEST:
        raise Problem(f"The address, the model and the key may each have {LONGEST:,} characters.")
    return Choice(address, clean_line(model), key.strip() or _key_for(service, address))


def choose(service: Service, choice: Choice) -> None:
    if chosen(service).in_settings:
        raise Problem("The editor is named in the settings, so change it there.")
    file = _key_file(service)
    file.unlink(missing_ok=True)
    if choice.key and choice.is_live:
        file.touch(0o600)
        file.write_text(json.dumps({choice.address: choice.key}), encoding="utf-8")
    with service.database.write() as connection:
        state.change(connection, address=choice.address, model=choice.model)
    put_in_use(service)


def put_in_use(service: Service) -> None:
    """Have every timeline written again if the editor has changed, and end any pause."""
    choice = chosen(service)
    wanted = (choice.model, service.settings.language) if choice.is_on else (None, "")
    with service.database.read() as connection:
        now = state.of(connection)
    if (now.in_use, now.language, now.is_live, now.troubles) == (*wanted, choice.is_live, 0):
        return
    with service.database.write() as connection:
        state.change(connection, in_use=wanted[0], language=wanted[1], is_live=choice.is_live)
        state.change(connection, trouble="", troubles=0, paused_until=None)
        if (now.in_use, now.language) != wanted:
            if now.in_use is not None:
                requests.clear(connection)
            held = entities.hold(connection, [one.id for one in entities.load(connection)])
            daybook.mark_stale(connection, dict.fromkeys(held, ()))


def _key_file(service: Service) -> Path:
    return service.settings.home / KEY_FILE


def _key_for(service: Service, address: str) -> str:
    file = _key_file(service)
    return str(json.loads(file.read_bytes() or "{}").get(address, "")) if file.exists() else ""
