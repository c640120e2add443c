"""Which days an article's sentences belong to, and which of its dates cannot be believed."""

import re
from collections.abc import Mapping, Sequence
from datetime import date, timedelta

from newstext import DateMention, Document
from newstext.dates.finding import WEEKDAYS
from newstext.dates.tense import Tense, tense_at
from newstext.languages.dates import is_bound, is_of_a_noun
from newstext.languages.detecting import OTHERS
from summarize.english import lexicon
from summarize.english.day_words import find_period_words
from summarize.timeline import Period

# The position of an article's headline, and how many sentences after it make its lead.
HEADLINE, LEAD = -1, 3
SHORTEST_CHRONOLOGY = 3
FULL_REPORT = 20  # sentences
# What happened longer before publication than this is background.
FRESH = timedelta(days=2)
WEEK, MONTH = timedelta(days=7), timedelta(days=31)

Span = tuple[int, int]

_YEAR = re.compile(r"\d{4}")


class Dating:
    """`naming` has the sentences that name each day, and `logged` the day of each line of a
    chronology. `recalling` are the sentences that go on from one about an earlier time, and
    `ambiguous` those whose day can be read in two ways. `background` has the sentences that name
    the entity and a past month or year, and no day.

    `news_day` is when the article's own news happened, or None if its date is not to be trusted.
    """

    def __init__(
        self, document: Document, position: Mapping[int, int], names: Sequence[Span]
    ) -> None:
        self._document = document
        self._article = document.article
        self._position = position
        in_names = {at for start, end in names for at in range(start, end)}
        found = [
            (document.sentence_at(mention.start), mention)
            for mention in document.dates
            if in_names.isdisjoint(range(mention.start, mention.end))
        ]
        found = [pair for pair in found if not self._is_aside(*pair)]
        self._mentions = [(index, mention) for index, mention in found if index in position]
        clashing = {pair for pair in self._mentions if self._has_wrong_weekday(pair[1])}
        unsure = clashing | self._find_carried_on()
        self._mentions = [pair for pair in self._mentions if pair not in unsure]
        is_doubtful = (
            self._article.estimated
            or any(position[index] < LEAD for index, _ in clashing)
            or self._has_other_dateline()
            or self._is_rewritten()
        )
        if is_doubtful:
            self._mentions = [pair for pair in self._mentions if _YEAR.search(self._words(pair[1]))]
        self.naming = self._find_naming()
        self.logged = self._find_logged()
        self.recalling = self._find_recalling()
        self.ambiguous = self._find_ambiguous()
        self.background = self._find_background({document.sentence_at(at) for at, _ in names})
        self.news_day = (
            None if is_doubtful or self._opens_with_tomorrow() else self._find_news_day()
        )

    def _words(self, mention: DateMention) -> str:
        return self._article.text[mention.start : mention.end]

    def _find_naming(self) -> dict[date, list[int]]:
        naming: dict[date, list[int]] = {}
        for index, mention in self._mentions:
            if mention.first == mention.last and index not in naming.get(mention.first, [])[-1:]:
                naming.setdefault(mention.first, []).append(index)
        return naming

    def _find_background(self, named: set[int]) -> dict[Period, list[int]]:
        text, exact = self._article.text, set[int]().union(*self.naming.values())
        background: dict[Period, list[int]] = {}
        for index, mention in (pair for pair in self._mentions if pair[0] in named):
            start, end, first, last = mention
            period = Period(first, "month" if first.month == last.month else "year")
            if (
                index not in exact
                and (first.day, last) == (1, period.last)
                and first <= self._article.day
                and find_period_words(text, start) is not None
                and tense_at(text, start, end) is Tense.PAST
                and index not in background.get(period, ())
                and self._is_of_known_year(index, mention)
            ):
                background.setdefault(period, []).append(index)
        return background

    def _is_of_known_year(self, index: int, mention: DateMention) -> bool:
        """A bare "in May" goes on from a year that was just named, and in August "last May" may
        be three months ago or fifteen.
        """
        if self._words(mention)[-1].isdigit() or lexicon.RELATIVE_TIME.search(self._words(mention)):
            return True
        if self._article.text.endswith(("last ", "Last "), 0, mention.start):
            return mention.first.year < self._article.day.year
        return not any(
            index - LEAD <= other <= index and one.last.year < mention.first.year
            for other, one in self._mentions
        )

    def _find_logged(self) -> dict[int, date]:
        """A heading's day holds for its own paragraph, up to the next heading of any kind."""
        sentences = self._document.sentences
        headings = {index: one for index, one in self._mentions if self._is_heading(index, one)}
        days = {index: one.first for index, one in headings.items() if one.first == one.last}
        if len(set(days.values())) < SHORTEST_CHRONOLOGY:
            return {}
        dated = {index for index, _ in self._mentions}
        # Some corpora have a sentence to a line, and so no paragraphs to go by.
        has_paragraphs = len(sentences) > sentences[-1].paragraph + 1
        logged = dict(days)
        for index, day in days.items():
            for line in range(index + 1, min(index + LEAD, max(days) + 1)):
                is_apart = has_paragraphs and sentences[line].paragraph > sentences[index].paragraph
                if is_apart or line in dated or line not in self._position:
                    break
                logged[line] = day
        return logged

    def _is_heading(self, index: int, mention: DateMention) -> bool:
        """Whether a past date opens its sentence, as in "May 3 - The mine closes."."""
        text, start = self._article.text, self._document.sentences[index].start
        return (
            mention.first < self._article.day
            and mention.start - start <= len("-- ")
            and not text[start : mention.start].strip("\\*•-— ")
            and bool(lexicon.AFTER_HEADING.match(text, mention.end))
        )

    def _find_recalling(self) -> set[int]:
        """The sentence after one whose only dates are old, and the rest of its paragraph."""
        sentences, today = self._document.sentences, self._article.day
        fresh = {index for index, mention in self._mentions if today - mention.last <= FRESH}
        recalling = set()
        for index in {index for index, _ in self._mentions} - fresh:
            for line in range(index + 1, min(index + LEAD, len(sentences))):
                if line in fresh or sentences[line].paragraph > sentences[index].paragraph:
                    break
                recalling.add(line)
        return recalling

    def _find_ambiguous(self) -> set[int]:
        """On a Friday, "last Thursday" is more likely eight days ago than one."""
        text, today = self._article.text, self._article.day
        return {
            index
            for index, mention in self._mentions
            if today - mention.last <= FRESH
            and lexicon.LAST_WEEKDAY.search(text, max(0, mention.start - len("last ")), mention.end)
        }

    def _find_news_day(self) -> date:
        """The day of publication, or the one before if the lead names that first."""
        today = self._article.day
        if not self._document.is_english and (day := self._day_of_lead()):
            return day
        eve = today - timedelta(days=1) if today > date.min else today
        first = {
            day: self._position[self.naming[day][0]] for day in (eve, today) if day in self.naming
        }
        return eve if first.get(eve, LEAD) < min(LEAD, first.get(today, LEAD)) else today

    def _day_of_lead(self) -> date | None:
        """No model can tell a headline in another language from its lead, so both get one day."""
        today = self._article.day
        named = [
            (-position, day)
            for day, (index, *_) in self.naming.items()
            if (position := self._position[index]) < LEAD
            and timedelta() <= today - day <= (FRESH if position else WEEK)
        ]
        return max(named)[1] if named else None

    def _is_aside(self, index: int, mention: DateMention) -> bool:
        """With no parser for a language, a bound is taken for background.

        So is an old day that stands between commas, or belongs to a noun.
        """
        language, text = self._document.language, self._article.text
        if language not in OTHERS:
            return False
        if is_bound(language, text, mention):
            return True
        if self._article.day - mention.last <= FRESH:
            return False
        before = text[self._document.sentences[index].start : mention.start]
        return before.count(", ") % 2 == 1 or is_of_a_noun(language, text, mention)

    def _find_carried_on(self) -> set[tuple[int, DateMention]]:
        """After "in March 2016", a "June 9" that is long past may be of that year or of this."""
        text, today = self._article.text, self._article.day
        years: dict[int, int] = {}
        carried_on = set()
        for index, mention in self._mentions:
            if _YEAR.search(words := self._words(mention)):
                if not words.isdigit() or find_period_words(text, mention.start) is not None:
                    years[index] = mention.first.year
            elif years.get(index, today.year) < mention.first.year and today - mention.last > MONTH:
                carried_on.add((index, mention))
        return carried_on

    def _has_wrong_weekday(self, mention: DateMention) -> bool:
        """As in "Tuesday, May 3" or "today (Tuesday)", if that day is no Tuesday."""
        text, start = self._article.text, mention.start
        named = lexicon.WEEKDAY_BEFORE.search(text, max(0, start - 30), start)
        if not named and self._words(mention).lower() in ("today", "yesterday"):
            named = lexicon.WEEKDAY_AFTER.match(text, mention.end)
        is_day = mention.first == mention.last and self._words(mention) not in WEEKDAYS
        return bool(named and is_day and named[1] != WEEKDAYS[mention.first.weekday()])

    def _has_other_dateline(self) -> bool:
        """As in "OSLO, May 3 (Reuters) -", on a page of May 20."""
        return any(
            self._position[index] < LEAD
            and abs(mention.first - self._article.day) > FRESH
            and lexicon.AGENCY_AFTER.match(self._article.text, mention.end)
            for index, mention in self._mentions
        )

    def _opens_with_tomorrow(self) -> bool:
        """A page that was updated overnight tells things that had not happened by its date."""
        return any(
            self._position[index] == 0
            and (mention.first - self._article.day).days == 1
            and tense_at(self._article.text, mention.start, mention.end) is Tense.PAST
            for index, mention in self._mentions
        )

    def _is_rewritten(self) -> bool:
        """Whether the page was written again after its stated date, so that "Friday" is unknown.

        Such a page tells a later day as past. Or its lead goes by a weekday that is too far back
        for a full report, or by any but the last two while it recalls its own day by the date.
        """
        today, text = self._article.day, self._article.text
        recalls_today, lead_ages = False, []
        for index, mention in self._mentions:
            if mention.first != mention.last:
                continue
            ahead = (mention.first - today).days
            if lexicon.RELATIVE_TIME.search(self._words(mention)):
                if self._position[index] == 0 and self._words(mention).istitle():
                    lead_ages.append(-ahead)
            elif ahead >= 0 and text.endswith((" on ", "On "), 0, mention.start):
                is_past = tense_at(text, mention.start, mention.end) is Tense.PAST
                recalls_today |= is_past and ahead == 0
                if is_past and ahead > 1 and not self._looks_ahead(index, mention):
                    return True
        age = min(lead_ages, default=0)
        is_stale = age > FRESH.days and len(self._position) >= FULL_REPORT
        return is_stale or (recalls_today and age > 1)

    def _looks_ahead(self, index: int, mention: DateMention) -> bool:
        """In "agreed to meet on May 3" a past verb has a coming date. Only a passive is sure."""
        before = self._article.text[self._document.sentences[index].start : mention.start]
        return not lexicon.DONE_ON.search(before)
