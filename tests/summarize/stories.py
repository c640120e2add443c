"""Invented news for the summarizer's tests. 3 March 2025 is a Monday."""

from datetime import UTC, date, datetime, timedelta

from newstext import Article, Entity

ADA = Entity("Ada Brennock", ("Brennock",))
MONDAY = date(2025, 3, 3)


def article(text, day=MONDAY, outlet="courier", page="", title=""):
    published = datetime(day.year, day.month, day.day, 18, tzinfo=UTC)
    return Article(text, published, f"https://{outlet}.example/{day}/{page}", title)


def weeks_later(count):
    return MONDAY + timedelta(weeks=count)


DEEDS = [
    "was appointed chief executive of Norvale Shipping",
    "opened a ferry terminal in the northern harbour",
    "sued a supplier over faulty engines",
    "won a national award for safety at sea",
    "resigned from Norvale Shipping",
]
CAREER = [
    article(f"Ada Brennock {deed} on Monday, {remark}. {filler}", weeks_later(3 * index), outlet)
    for index, deed in enumerate(DEEDS)
    for outlet, remark, filler in [
        ("courier", "surprising many in the trade", "Dock workers heard of it from their union."),
        ("herald", "drawing a crowd of reporters", "Rain kept most of the fleet in port all day."),
        ("gazette", "ending weeks of rumour", "Freight rates have been flat since the winter."),
    ][: 3 - index % 3]
]
