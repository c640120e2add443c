"""An invented fraud, with all who stand near one."""

from datetime import UTC, datetime

from newstext import Article, Entity
from tests.timelines import news

ACCUSED, FIRM = "Oren Vasko", "Brightmere Coffee"
BYSTANDERS = ["Helen Marsh", "Peter Lund", "Alice Thorne"]  # the judge, the lawyer, a witness


def article(day, title, *paragraphs, outlet="coast.example"):
    published = datetime.fromisoformat(day).replace(hour=9, tzinfo=UTC)
    url = f"https://{outlet}/{day}/{len(title)}"
    return Article("\n\n".join(paragraphs), published, url, title, seen=published)


CHARGED = article(
    "2024-03-06",
    "Former coffee chief in court",
    "Oren Vasko, a former finance director, was charged with wire fraud on Tuesday.",
    "Judge Helen Marsh set the trial for June.",
    "His lawyer, Peter Lund, declined to comment.",
    "Alice Thorne, who runs a bakery next door, said that she was surprised.",
)
CONVICTED = article(
    "2024-06-20",
    "Jury returns its verdict",
    "A jury convicted Oren Vasko of fraud and money laundering on Wednesday.",
    "Judge Helen Marsh thanked the jurors.",
    outlet="herald.example",
)
SHARES = article(
    "2024-09-10",
    "Markets close higher",
    "Stocks gained on Tuesday as oil prices eased.",
    "Shares of Brightmere Coffee rose 4% in late trading.",
    "Brightmere Coffee agreed in 2021 to pay $180 million to settle accounting fraud charges.",
)
GERMAN = article(
    "2024-04-02",
    "Razzia in Hamburg",
    "Die Polizei hat am Dienstag die Räume von Jonas Brandt durchsucht, und er ist nicht mit den "
    "Ermittlern gesprochen, weil sich die Vorwürfe auf eine alte Sache beziehen.",
)
ARCHIVE = [CHARGED, CONVICTED, SHARES, GERMAN]
ORGANIZATION = Entity(FIRM, kind="organization")


def stock(service, articles=ARCHIVE):
    news.read(service, articles)
    return service
