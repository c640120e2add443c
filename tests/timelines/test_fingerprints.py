import hashlib
import shutil

import pytest

from newstext import Article, Document
from relevance import Model
from relevance.model import SHIPPED
from timelines.demo.outlets import read_outlets
from timelines.demo.replay import ENTITIES
from timelines.fingerprints import FILTER_METHOD, fingerprints_of
from timelines.settings import MODEL_FILES


def test_the_filters_method_changes_with_its_output():
    documents = [
        Document(
            Article("\n\n".join(s.paragraphs), s.published, f"https://{o.host}{s.path}", s.title)
        )
        for o in read_outlets()
        for s in o.stories
    ]
    pairs = [(document, entity) for document in documents for entity in ENTITIES]
    verdicts = [
        f"{document.is_about(entity)} {score:.4f}"
        for (document, entity), score in zip(pairs, Model.load().score(pairs), strict=True)
    ]
    output = hashlib.sha256("\n".join(verdicts).encode()).hexdigest()[:16]
    assert output == FILTER_METHOD, f"stores must be upgraded: set FILTER_METHOD to {output!r}"


@pytest.mark.parametrize("name", MODEL_FILES)
def test_a_model_counts_by_its_content_and_not_its_place(settings, tmp_path, name):
    def with_model(path):
        return fingerprints_of(settings.model_copy(update={name: path}))

    first, second = (shutil.copy(SHIPPED, tmp_path / file) for file in "ab")
    before = with_model(first)
    assert with_model(second) == before
    second.write_bytes(second.read_bytes()[:-1] + b"!")
    after = with_model(second)
    changed = after.matching != before.matching, after.drafting != before.drafting
    assert changed == ((True, False) if name == "relevance_model" else (False, True))


def test_another_editor_leaves_the_quoted_drafts_alone(settings):
    other = settings.model_copy(update={"editor": "batch", "editor_model": "large"})
    assert fingerprints_of(other) == fingerprints_of(settings)
