"""What a query is about, as the articles that it finds write it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from newstext import Article, kind_from_usage
from newstext.query import Query, Term, opening, stem
from newstext.query_entity import QueryEntity
from newstext.weights import is_known

SAMPLE = 50  # articles
MOST_SPELLINGS = 8
# Two words are one name if this share of the articles has them side by side.
SIDE_BY_SIDE = 0.6

_ENDINGS = ("", "e", "y", "s", "es", "ies", "ed", "ied", "ing", "ings")


def entity_of(typed: str, found: Sequence[Article]) -> QueryEntity:
    """Its subject is the query's first name, or else its first word or words as a topic."""
    title, sample = " ".join(typed.split()), found[:SAMPLE]
    texts = [f"{article.title}.\n{article.text}" for article in sample]
    first, *others = _joined(Query.parse(typed).wanted, texts)
    names = _spellings(first, texts)
    if sample and len(first) == 1 and not names[0].islower():
        kind = kind_from_usage(names[0], (), sample)
        return QueryEntity(title, kind=kind, query=title, subject=names[:1])
    name = " ".join([names[0], *(str(group[0]) for group in others)])
    subject = dict.fromkeys([name, *names, *(form for term in first for form in _inflected(term))])
    return QueryEntity(title, kind="topic", query=title, subject=tuple(subject))


def is_only_a_name(entity: QueryEntity) -> bool:
    query = entity.parsed
    if query.unwanted or any((entity.match, entity.together, entity.type, entity.outlet)):
        return False
    said = [word for term in query.terms for word in term.words]
    is_name = entity.kind != "topic" and said == list(Term.of(entity.subject[0]).words)
    return is_name or len(query.terms) == 1


def _joined(groups: Sequence[tuple[Term, ...]], texts: Sequence[str]) -> list[tuple[Term, ...]]:
    """Nobody puts a name in quotation marks: `ann lee` is "ann lee" if the articles say so."""
    joined = [groups[0]]
    for group in groups[1:]:
        pair = Term(joined[-1][0].words + group[0].words)
        are_single = len(joined[-1]) == len(group) == 1
        if texts and are_single and sum(map(pair.is_in, texts)) >= SIDE_BY_SIDE * len(texts):
            joined[-1] = (pair,)
        else:
            joined.append(group)
    return joined


def _spellings(terms: Iterable[Term], texts: Sequence[str]) -> tuple[str, ...]:
    """Each term's forms as the articles write them, the commonest first."""
    spellings: dict[str, str] = {}
    for term in terms:
        forms = Counter(" ".join(text[a:b].split()) for text in texts for a, b in term.find(text))
        for form in [*dict(forms.most_common(MOST_SPELLINGS)), str(term)]:
            spellings.setdefault(form.lower(), form)
    return tuple(spellings.values())


def _inflected(term: Term) -> Iterator[str]:
    """The forms that later articles may have, such as "strikes" for "strike"."""
    *before, last = term.words
    for form in (opening(last) + ending for ending in _ENDINGS):
        if is_known(form) and stem(form) == stem(last):
            yield " ".join([*before, form])
