"""What a webhook receives: the body, and its Standard Webhooks signature."""

import base64
import hashlib
import hmac
import json
from datetime import datetime
from html import escape

from timelines.formats.documents import MOST_OUTLETS, authorship, by_outlet, dated, marked
from timelines.formats.escaping import safe_url
from timelines.store.alerts.webhooks import Delivery, Webhook
from timelines.store.updates.change_log import Change
from timelines.stream.messages import change_json


def body(webhook: Webhook, change: Change, site: str) -> str:
    """`site` is the dashboard's address."""
    link = f"{site.rstrip('/')}/entities/{change.slug}"
    if change.entry:
        link += "/findings" if change.type == "flagged" else f"/entries/{change.entry.id}"
    if webhook.slack:
        return json.dumps(_slack(change, link))
    data = {**change_json(change), "link": link}
    return json.dumps(
        {
            "type": f"entry.{change.type}" if change.entry else f"entity.{change.type}",
            "timestamp": data["at"],
            "data": data,
        }
    )


def trial(webhook: Webhook, now: datetime) -> str:
    if webhook.slack:
        return json.dumps({"text": "This is a test from Timelines. Alerts will arrive here."})
    return json.dumps({"type": "test", "timestamp": now.isoformat(), "data": {}})


def headers(webhook: Webhook, delivery: Delivery, timestamp: int) -> dict[str, str]:
    # The secret makes the id unique among installations that share a receiver.
    origin = hashlib.sha256(webhook.secret.encode()).hexdigest()[:12]
    message_id = f"msg_{origin}_{delivery.event}"
    return {
        "content-type": "application/json",
        "webhook-id": message_id,
        "webhook-timestamp": str(timestamp),
        "webhook-signature": sign(webhook.secret, message_id, timestamp, delivery.body),
    }


def sign(secret: str, message_id: str, timestamp: int, content: str) -> str:
    key = base64.b64decode(secret.removeprefix("whsec_"))
    signature = hmac.digest(key, f"{message_id}.{timestamp}.{content}".encode(), "sha256")
    return f"v1,{base64.b64encode(signature).decode()}"


def _slack(change: Change, link: str) -> dict[str, object]:
    def anchor(url: str, label: str) -> str:
        text = escape(label, quote=False)
        return f"<{escape(url, quote=False)}|{text}>" if url else text

    text = anchor(safe_url(link), change.name) + (
        "" if change.type == "announced" else f" ({change.type})"
    )
    if entry := change.entry:
        sources = [
            anchor(safe_url(s.url), s.credit) for s in by_outlet(entry)[:MOST_OUTLETS] if s.credit
        ]
        credit = "; ".join(filter(None, [", ".join(sources), *authorship(entry)]))
        text += f", {dated(entry)}: {escape(entry.text + marked(entry), quote=False)}\n{credit}"
    return {"text": text.strip(), "unfurl_links": False}
