"""One pass over an article for every tracked name."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from ahocorasick_rs import BytesAhoCorasick

from newstext.article import Article
from newstext.entity import Entity
from newstext.mentions.finding import LEAD_CHARACTERS
from newstext.mentions.forms import forms_of, is_spelt_one_way
from newstext.mentions.given_names import variants_of
from newstext.mentions.name_words import OFFICES
from newstext.mentions.people import Person
from newstext.mentions.phrases import Phrase
from newstext.spelling import WAYS, spellings
from newstext.words import SPACED

_REACH = 70
_ALONE = b""


class NameIndex:
    """Finds the entities that an article may name, at a cost that hardly grows with their number.

    A name is filed under its last word, and then under a word that must come shortly before it,
    so that a thousand Smiths cost one look at the words before each "Smith". That word is
    also found with an "s", which is its genitive in German and Dutch.
    """

    def __init__(self, entities: Sequence[Entity]) -> None:
        self._filed: defaultdict[bytes, dict[bytes, list[int]]] = defaultdict(dict)
        self._in_lead: defaultdict[bytes, list[int]] = defaultdict(list)
        self._other_scripts: defaultdict[bytes, list[int]] = defaultdict(list)
        for number, entity in enumerate(entities):
            for spell in WAYS[:1] if is_spelt_one_way(entity) else WAYS:
                forms = forms_of(entity, spell)
                for phrase in forms.phrases:
                    self._add_phrase(number, phrase)
                for person in forms.people:
                    self._add_person(number, person)
        companions = (word for filed in self._filed.values() for word in filed if word)
        keys = dict.fromkeys([*self._filed, *companions])
        patterns = [b" %b " % key for key in keys] + [b" %bs " % key for key in self._filed]
        self._keys = [*keys, *self._filed]
        self._words = BytesAhoCorasick(patterns)
        self._scripts = BytesAhoCorasick(list(self._other_scripts))
        self._script_owners = list(self._other_scripts.values())

    def candidates(self, article: Article) -> list[int]:
        """Indexes, in order, of every entity that the article is about, and of a few more."""
        titles, texts = spellings(article.title), spellings(article.text)
        ways = dict.fromkeys([(titles[0], texts[0]), (titles[-1], texts[-1])])
        return sorted({number for way in ways for number in self._candidates(*way)})

    def _candidates(self, title: str, text: str) -> set[int]:
        cased = f" {title} {text} "
        spaced = cased.encode("ascii", "replace").lower().translate(SPACED)
        hits = self._words.find_matches_as_indexes(spaced, overlapping=True)
        keys = {key for key, _, _ in hits}
        present = {_ALONE, *map(self._keys.__getitem__, keys)}
        # Most words are ruled out here at once, since their companions are nowhere in the article.
        open_keys = {
            key: {companion: filed[companion] for companion in filed.keys() & present}
            for key in keys
            if (filed := self._filed.get(self._keys[key]))
        }
        found: set[int] = set()
        lead_end = len(title) + LEAD_CHARACTERS + 3
        for key, start, end in hits:
            if sought := open_keys.get(key):
                before = {_ALONE, *spaced[max(0, start - _REACH) : start].split()}
                if met := sought.keys() & before:
                    found.update(*(sought[companion] for companion in met))
                    open_keys[key] = {
                        companion: numbers
                        for companion, numbers in sought.items()
                        if not found.issuperset(numbers)
                    }
            if end <= lead_end and not cased[start + 1].islower():
                found.update(self._in_lead.get(self._keys[key], ()))
        if self._script_owners:
            whole = cased.lower().encode(errors="replace")
            for key, _, _ in self._scripts.find_matches_as_indexes(whole, overlapping=True):
                found.update(self._script_owners[key])
        return found

    def clues(self) -> list[tuple[list[str], ...]] | None:
        """What a candidate in plain ASCII must have: for one clue, a word from each of its lists.

        None if a part of a word may be enough. This lets the service look names up in its archive.
        """
        if any(key.isascii() for key in self._other_scripts):
            return None
        clues = []
        for key, filed in self._filed.items():
            needed = [[word] for word in key.decode().split()]
            needed[-1].append(f"{needed[-1][0]}s")
            if _ALONE not in filed and key not in self._in_lead:
                needed.append([companion.decode() for companion in filed])
            clues.append(tuple(needed))
        return clues

    def _add_phrase(self, number: int, phrase: Phrase) -> None:
        parts = [word for word in phrase.words if word != "and"] or phrase.words[:1]
        if phrase.is_unspaced:
            self._file(number, parts[0], [])
        elif parts:
            self._file(number, parts[-1], parts[-2:-1])
        if phrase.is_acronym:
            self._file(number, " ".join(parts[0]), [])

    def _add_person(self, number: int, person: Person) -> None:
        surname = person.name.surname
        for spelling in person.spellings:
            if spelling.given:
                self._file(number, surname, variants_of(spelling.given[0]))
            elif spelling.title:
                self._file(number, surname, _spellings({spelling.title.split()[-1]}))
            else:
                self._file(number, "junior", [surname])
                self._file(number, spelling.suffix, [surname])
        if person.titles:
            self._file(number, surname, _spellings(person.titles))
        if person.first_word in person.listed:
            self._file(number, person.first_word, [])
        if person.listed != {surname}:
            return
        if surname.isascii() and surname.isalpha():
            key = _last_word(surname)
            self._filed.setdefault(key, {})
            self._in_lead[key].append(number)
        else:
            self._file(number, surname, [])

    def _file(self, number: int, word: str, companions: Iterable[str]) -> None:
        if not word.isascii():
            longest = max(re.split(r"[-' ]", word), key=len)
            self._other_scripts[longest.encode(errors="replace")].append(number)
            return
        by_companion = self._filed[word.encode() if " " in word else _last_word(word)]
        for companion in list(companions) or [""]:
            key = _last_word(companion) if companion and companion.isascii() else _ALONE
            by_companion.setdefault(key, []).append(number)


def _last_word(name: str) -> bytes:
    return name.encode().translate(SPACED).split()[-1]


def _spellings(titles: set[str]) -> set[str]:
    return titles | {written for written, office in OFFICES.items() if office in titles}
