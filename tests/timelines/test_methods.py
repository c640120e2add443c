from tests.timelines import news
from timelines.runtime.workers import catch_up
from timelines.service import Service


def test_the_papers_method_runs_in_the_service_and_can_be_switched_off_again(settings):
    with Service(settings.model_copy(update={"method": "paper"})) as service:
        tracked = news.follow(service)
        theirs = news.entries(service, tracked)
    told = {str(entry.date): entry.text for entry in theirs}
    assert told["2024-02-14"].endswith("cables on Wednesday."), "the paper keeps the day words"
    with Service(settings) as service:
        catch_up(service)
        ours = news.entries(service, tracked)
    assert [str(entry.date) for entry in ours] == news.DAYS
    assert ours[1].text.endswith("repairs cables.")
