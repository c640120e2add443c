from tests.timelines import news
from tests.timelines.web.serving import client_of
from timelines.operations.importing import import_articles
from timelines.runtime.workers import drain
from timelines.searching.finding import search
from timelines.web.api import PREFIX


def test_an_import_is_listed_and_undone(service):
    count, _ = import_articles(service, news.story(), "clippings.csv")
    drain(service)
    with client_of(service) as client:
        (listed,) = client.get(f"{PREFIX}/imports").json()["items"]
        assert (listed["name"], listed["articles"]) == ("clippings.csv", count)
        undo = f"{PREFIX}/imports/{listed['id']}/undo"
        assert client.post(undo).json() == {"removed": count, "restored": 0}
        assert client.post(undo).json() == {"removed": 0, "restored": 0}
        assert client.get(f"{PREFIX}/imports").json()["items"][0]["undone"]
        assert client.post(f"{PREFIX}/imports/99/undo").status_code == 404
    assert search(service, "Quill").total == 0
