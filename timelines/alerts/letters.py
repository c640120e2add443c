"""A brief as a mail, in HTML and in text."""

import hashlib
from datetime import datetime
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import format_datetime

from jinja2 import Environment, PackageLoader, StrictUndefined

from newstext.plurals import counted
from timelines.formats.briefs import caveat, render_brief, silence
from timelines.formats.documents import authorship, by_outlet, marked
from timelines.formats.escaping import safe_url
from timelines.store.alerts.digests import Digest
from timelines.updates.brief import Brief
from timelines.updates.news import by_name

_templates = Environment(
    loader=PackageLoader("timelines.alerts"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
)
_templates.filters.update(
    authorship=authorship, by_outlet=by_outlet, marked=marked, safe_url=safe_url, silence=silence
)


def letter(
    digest: Digest, brief: Brief, sender: str, site: str, now: datetime, *, is_test: bool = False
) -> EmailMessage:
    count, scope = len(brief.events), f" on {brief.tag}" if brief.tag else ""
    period = "Daily" if digest.every == "day" else "Weekly"
    events = counted(count, "event", zero="no")
    if brief.findings:
        events += f", {counted(len(brief.findings), 'finding')}"
    subject = f"{'Test: ' * is_test}{period} brief{scope}, {now.day} {now:%b %Y}: {events}"

    message = EmailMessage(SMTP.clone(cte_type="7bit"))
    message["From"], message["To"] = sender, digest.recipient
    # "=?" opens an encoded word, which the library would decode, line breaks and all.
    message["Subject"] = subject.replace("=?", "= ?")
    message["Date"], message["Auto-Submitted"] = format_datetime(now), "auto-generated"
    # The same at each attempt, so that a mailbox can drop a copy sent just before a crash.
    issue = f"{site} {digest.id} {digest.recipient} {now if is_test else digest.covered}"
    unique = hashlib.sha256(issue.encode()).hexdigest()[:24]
    message["Message-ID"] = f"<{unique}@{sender.rpartition('@')[2]}>"
    message.set_content(f"{render_brief(brief, 'text')}\nThis digest is set up at {site}/alerts\n")
    page = _templates.get_template("digest.html")
    groups = {"": by_name(brief.events), ": lesser events": by_name(brief.lesser)}
    html = page.render(subject=subject, brief=brief, groups=groups, caveat=caveat(brief), site=site)
    message.add_alternative(html, subtype="html")
    return message
