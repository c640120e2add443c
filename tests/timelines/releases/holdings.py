"""All that a store holds for its user, as plain JSON that outlasts any change of its tables."""

from fastapi.encoders import jsonable_encoder
from sqlalchemy import select

from tests.timelines import news
from tests.timelines.web.serving import client_of
from timelines.alerts import digests
from timelines.names import catalog
from timelines.operations import dead_letters
from timelines.operations.status import status
from timelines.runtime import uploads
from timelines.store.alerts import webhooks
from timelines.store.archive import articles
from timelines.store.engine import schema
from timelines.store.names import lookups
from timelines.store.screening.tables import dismissals
from timelines.stream.messages import change_json

COUNTS = ("lag", "arrivals", "articles", "waiting_pages", "waiting_alerts", "latest_owed")


def holdings(service):
    names, now = catalog.followed(service), status(service)
    paths = ["entities", "mutes", "sources", "votes", "webhooks"]
    for one in names:
        paths += [f"entities/{one.slug}/{part}" for part in ("corrections", "articles")]
        paths += [f"mutes?name={one.slug}"]
    with client_of(service) as client:
        held = {path: client.get(f"/api/v1/{path}").raise_for_status().json() for path in paths}
    with service.database.read() as connection:
        stored = articles.load(connection, schema.articles.c.id > 0)
        held |= {
            "articles": {one.article.key: one.article for one in stored},
            "look-ups": {one.slug: lookups.of(connection, one.id) for one in names},
            "secrets": {hook.url: hook.secret for hook in webhooks.load(connection)},
            "answers": {
                row.hash: row.answer for row in connection.execute(select(schema.editor_answers))
            },
            "dismissals": [row._asdict() for row in connection.execute(select(dismissals))],
            "signed out": sorted(connection.scalars(select(schema.sign_outs))),
        }
    held |= {
        "events": [change_json(event) for event in news.events_of(service)],
        "dead letters": dead_letters.listed(service),
        "mail server": digests.server(service),
        "digests": digests.subscriptions(service),
        "uploads": uploads.latest(service),
        "status": {name: getattr(now, name) for name in COUNTS},
    }
    return jsonable_encoder(held)


def shown_ids(service):
    """The address of every entry that was ever shown, and the date that it opens on."""
    query = select(schema.entities.c.slug, schema.shown.c.id).join(schema.shown)
    with service.database.read() as connection:
        paths = sorted(f"entities/{slug}/entries/{id}" for slug, id in connection.execute(query))
    with client_of(service) as client:
        return {path: client.get(f"/api/v1/{path}").json()["date"] for path in paths}


def cut_to(now, then):
    """`now` without the fields that were gained since `then`."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: cut_to(value, then[key]) for key, value in now.items() if key in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(cut_to, now, then))
    return now
