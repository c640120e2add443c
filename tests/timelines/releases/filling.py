"""Has the product store one of everything, from invented text."""

from dataclasses import replace
from datetime import date, timedelta
from email.utils import format_datetime
from io import BytesIO
from threading import Event
from unittest.mock import patch

from ingest.files import FileReader
from newstext import Article, Entity
from tests.ingest.newsroom import Answer, Newsroom, item, page, rss, to_loopback
from tests.timelines import news
from tests.timelines.editor_stand_in import batch_answers
from tests.timelines.mail_server import mail_server
from tests.timelines.screening.court import ACCUSED, CHARGED
from tests.timelines.waiting import until
from tests.timelines.web.serving import client_of
from timelines import abtest, crawl
from timelines.alerts import digests, webhooks
from timelines.alerts.sending import send_due
from timelines.corrections import adding, correcting, muting
from timelines.names import following, tracking
from timelines.names.looked_up import LookedUp, Retry
from timelines.operations.importing import import_articles
from timelines.runtime import uploads
from timelines.runtime.workers import drain
from timelines.screening import dismissing, listing
from timelines.screening.verdicts import screen
from timelines.searching.connections import connections
from timelines.stages.upkeep import prune_if_due
from timelines.store.archive import articles
from timelines.stream import ARTICLES, Message
from timelines.writing.editor import batch

QUEUED = news.article("2024-07-02", "Mara Quill opened a sailing school for children on Tuesday")
HALF_WAY = news.article("2024-06-03", "Mara Quill resigned from Tidewater on Monday", path="late")
SAILED = news.article("2024-07-09", f"{ACCUSED} sailed alone across the Atlantic", path="sail")
TOKEN = "invented-token"
OWEN = Entity("Owen Pike", ("Pike",), "person", "Owen Pike is the harbour master of Zoëport.")
FAILING_DAY = date(2024, 5, 7)

_OWENS_NEWS = [
    ("2024-01-15", "Owen Pike was elected chairman of the harbour board on Monday", "gull"),
    ("2024-02-20", "Owen Pike signed a contract for a new dredger on Tuesday", "gull"),
    ("2024-03-13", "Owen Pike banned jet skis from the inner harbour on Wednesday", "tern"),
    ("2024-04-11", "Owen Pike bought a lighthouse at an auction on Thursday", "skua"),
    (str(FAILING_DAY), "Owen Pike won a medal for a rescue at sea on Tuesday", "gull"),
]


def fill_as_0_1(service):
    """What every kept store holds."""
    add_names(service)
    leave_work(service)


def fill(service):
    add_names(service)
    add_what_0_2_stores(service)
    add_screening(service)
    add_imports(service)
    add_editing(service)
    _mail_a_digest(service)
    connections(service, tracking.find(service, "Mara Quill"))
    with patch.object(service.writer, "write_day", side_effect=MemoryError):
        news.read(service, [_of_owen(*_OWENS_NEWS[-1])])
    prune_if_due(service, "upkeep", Event())  # which notes the store's size
    leave_work(service)
    unread = tracking.track(service, Entity("Lena Marsh"))
    failed = LookedUp(unread.entity, "", retry=Retry("down", 60, "", False))
    following.save(service, [following.Proposal(unread, failed)])


def add_names(service):
    crawl.add_source(service, "https://coast.example/feed", look=False)
    service.stream.publish([Message(ARTICLES, "bad", b"not JSON")])
    tracking.track(service, news.TIDEWATER)
    mara = tracking.track(service, news.MARA, threshold=0.0, tags=["ports"])
    webhooks.add(service, "http://127.0.0.1:9/hook", tags=["ports"])
    news.read(service, news.story())
    first, second, third, *_ = news.entries(service, mara)
    correcting.correct_entry(service, mara, first, "pin")
    correcting.correct_entry(service, mara, second, "hide")
    correcting.correct_entry(service, mara, third, "reword", "Quill faced the Senate.")
    with service.database.read() as connection:
        article = articles.id_of(connection, news.story()[0].url)
    adding.mark_article(service, mara, article, False)
    abtest.vote(service, mara, 7, "neither")


def add_what_0_2_stores(service):
    _crawl_and_upload(service)
    told = [_of_owen(*one) for one in _OWENS_NEWS[:-1]]
    owen = news.follow(service, told, OWEN, tags=["board"])
    webhooks.add(service, "http://127.0.0.1:9/chat", label="Chat", names=["Owen Pike"], slack=True)
    _, signed, *_ = news.entries(service, owen)
    correcting.correct_entry(service, owen, signed, "move", to=date(2024, 2, 19))
    adding.add_entry(service, owen, date(2023, 9, 1), "Pike came to Zoëport.", "gull.example/cv")
    muting.mute(service, "tern.example", owen)
    muting.mute(service, "skua.example")
    # An earlier report gives the first event another id, and the old one must go on opening it.
    early = _of_owen("2024-01-15", _OWENS_NEWS[0][1].replace("the harbour", "the port's"), "auk")
    news.read(service, [replace(early, published=early.published.replace(hour=9))])

    server = digests.Server("127.0.0.1", 2525, "starttls", "desk@news.example", "desk", "invented")
    digests.set_server(service, server)
    digests.add(service, "ann@news.example", "ports", "week", hour=6)
    with client_of(service, token=TOKEN) as client:
        client.post("/login", data={"token": TOKEN})
        client.post("/logout")
    service.settings.token = ""


def add_screening(service):
    tracking.track(service, Entity(ACCUSED))
    webhooks.add(service, "http://127.0.0.1:9/findings", types=["flagged"])
    news.read(service, [replace(CHARGED, published=service.clock(), seen=None)])
    listed = listing.keep_list(service, [("clients.txt", ACCUSED.encode())])
    [finding] = screen(service, listed.names).subjects[0].findings
    dismissing.dismiss(service, ACCUSED, finding.id, "not-them", "Ours is a baker.")


def add_imports(service):
    """Two stories at one address, and then another version of one."""
    portal = "https://portal.example/news"
    ferry, tide = (
        Article(text, QUEUED.published, portal, title)
        for title, text in (("Ferry", "The ferry ran late."), ("Tide", "A spring tide is due."))
    )
    for rows in ([ferry, tide], [replace(ferry, text="The ferry ran late again.")]):
        import_articles(service, rows)
        drain(service)


def _mail_a_digest(service):
    kept, clock = digests.server(service), service.clock
    with mail_server() as mailbox:
        digests.set_server(service, mailbox.server)
        digests.add(service, "bo@news.example", "", "day", hour=6)
        news.read(service, [replace(SAILED, published=clock(), seen=None)])
        service.clock = lambda: clock() + timedelta(days=1)
        digests.send_due(service)
    service.clock = clock
    digests.set_server(service, kept)


def add_editing(service):
    """One name's requests are answered, and the others' wait."""
    requests, answers = (service.settings.home / name for name in ("requests", "answers"))
    for _ in range(2):
        batch.export_requests(service, requests)
        asked = requests.read_text().splitlines(keepends=True)
        requests.write_text("".join(line for line in asked if ACCUSED in line))
        batch_answers(requests, answers)
        batch.import_answers(service, answers)
        drain(service)


def leave_work(service):
    stopped = Event()
    stopped.set()
    send_due(service, stopped)  # queues the deliveries, and sends none
    service.submit([HALF_WAY])
    drain(service, ["filter"])
    service.submit([QUEUED])


def _crawl_and_upload(service):
    service.settings.host_delay = 0.01
    with Newsroom() as room:
        pages = room.serve("/pier", page(), "127.0.0.1"), room.url("/busy", "127.0.0.1")
        room.serve("/busy", Answer(status=500), "127.0.0.1")
        items = (item(url, pubDate=format_datetime(service.clock())) for url in pages)
        crawl.add_source(service, room.serve("/feed", rss(*items), "127.0.0.1"), look=False)
        crawl.Crawler(service, to_loopback).once()
    rows = b"published,text\n2024-03-05,The ferry ran late all day.\nsome day,This row is bad.\n"
    uploads.start(service, [("clippings.csv", BytesIO(rows))], FileReader(), Event())
    until(lambda: all(one.done for one in uploads.latest(service).values()))


def _of_owen(day, lead, outlet):
    text = f"{lead}.\n\nPike, a former pilot, has run the port for nine years."
    return replace(news.article(day, lead), text=text, url=f"https://{outlet}.example/{day}")
