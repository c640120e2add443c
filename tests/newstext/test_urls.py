import pytest
from hypothesis import given
from hypothesis import strategies as st

from newstext.urls import address_key, canonical_url, host_of

STORY = "https://paper.example/news/story?id=7"


@pytest.mark.parametrize(
    "url",
    [
        f"{STORY}&utm_source=rss&fbclid=x#comments",
        " HTTPS://Paper.Example:443/news/story?ref=rss&id=7 ",
        "https://paper.example/news/story/amp/?id=7",
        "https://paper.example/amp/news/story?id=7&outputType=amp",
        "https://paper-example.cdn.ampproject.org/c/s/paper.example/news/story?id=7",
        "https://www.google.com/amp/s/paper.example/news/story.amp?id=7",
        "https://www.google.com/url?sa=t&url=https%3A%2F%2Fpaper.example%2Fnews%2Fstory%3Fid%3D7",
        "https://l.facebook.com/l.php?u=https%3A%2F%2Fpaper.example%2Fnews%2Fstory%3Fid%3D7&h=x",
    ],
)
def test_wrapping_is_removed(url):
    assert canonical_url(url) == STORY


def test_spellings_share_a_key():
    assert address_key("http://www.paper.example/caf%C3%A9/?b=2&a=1") == address_key(
        "https://amp.paper.example/café?a=1&b=2"
    )


def test_front_page_links_share_a_key():
    url = "https://edition.paper.example/news/story/index.html?hp&hpt=top&action=click&id=7"
    assert address_key(url) == address_key(STORY)


def test_different_pages_keep_apart():
    paths = ["?id=7", "?id=8", "a", "A", "a/b", "a%2Fb", "#!/a", "#!/b", "?ref=7", "?ref=8", "amp"]
    urls = [f"https://paper.example/{path}" for path in paths] + ["https://paper.example:81/a"]
    assert len(set(map(address_key, urls))) == len(urls)


def test_host():
    assert host_of("https://user@WWW.Paper.example:8080/a") == "paper.example"
    assert host_of("http://[broken") == host_of("") == ""


@given(st.sampled_from(["", "http://", "https://a.example/", "http://["]), st.text())
def test_junk_has_a_stable_key(start, rest):
    assert address_key(canonical_url(start + rest)) == address_key(start + rest)
    assert isinstance(host_of(start + rest), str)
