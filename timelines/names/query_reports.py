"""What an article reports on a query: the sentences on its subject that come near its words."""

from dataclasses import replace

from newstext import Document
from newstext.mentions.sentences import sentences_naming, stranger
from newstext.query import Query
from newstext.query_entity import QueryEntity
from summarize import Report, read_reports
from summarize.events.reports import Passage, quote


def read_query_reports(document: Document, entity: QueryEntity) -> list[Report]:
    """An article may have the words in passing, so a sentence or its headline must have them."""
    query, subject, is_topic = entity.parsed, entity.subject[0], entity.kind == "topic"
    further = (group for group in query.wanted if not any(t.is_in(subject) for t in group))
    needed, narrowing = (
        Query(query.wanted if is_topic else tuple(further)),
        Query.parse(entity.match),
    )
    shared = sentences_naming(document, stranger(entity.together)) if entity.together else None

    def is_to_the_point(report: Report, passage: Passage) -> bool:
        return (
            needed.has_wanted(f"{report.title}. {passage.text}")
            and (not is_topic or any(term.is_in(passage.text) for term in query.terms))
            and narrowing.matches(f"{subject}. {passage.text}")
            and (shared is None or quote(report, passage) in shared)
        )

    return [
        replace(report, passages=tuple(p for p in report.passages if is_to_the_point(report, p)))
        for report in read_reports(document, entity.bearer)
    ]
