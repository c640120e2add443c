"""Text to sentences, by rule."""

import re
from bisect import bisect_right
from operator import attrgetter
from typing import NamedTuple

from newstext.furniture import ends_like_prose, find_inserts, find_signs, mark_lines
from newstext.words import word_set


class Sentence(NamedTuple):
    """`text` is the article's own, from `start` to `end`. Furniture is no part of the story."""

    start: int
    end: int
    text: str
    paragraph: int
    furniture: bool


_NEVER_FINAL = word_set("""
    Mr Mrs Ms Mx Messrs Dr Drs Prof Rev Fr Hon Pres Sen Sens Rep Reps Gov Govs Gen Lt Col Maj Capt
    Cmdr Adm Sgt Cpl Pvt Pfc Spc Brig Det Supt Insp Atty Amb Sec Asst Mt Ft v vs cf e.g i.e approx
""")
_SOMETIMES_FINAL = word_set("""
    Jr Sr St Inc Corp Co Cos Ltd Bros Dept Univ Assn Ave Blvd Rd etc al Jan Feb Mar Apr Jun Jul Aug
    Sep Sept Oct Nov Dec Ala Ariz Ark Calif Colo Conn Del Fla Ga Ill Ind Kan Ky La Md Mass Mich
    Minn Miss Mo Mont Neb Nev Okla Ore Pa Tenn Tex Va Vt Wash Wis Wisc Wyo Ph.D W.Va
    PT CV UD Pte Pty Sdn Bhd Mfg Intl Cia Cie Sra Smt Shri Ing Ir
""")
_BEFORE_NUMBERS = word_set("No Nos no Vol vol Art Fig p pp Prop Ch Res")
_OPENERS = word_set("""
    The A An He She It They We I You His Her Its Their Our My This That These Those There But And
    Yet So In On At As If When While After Before Although Though However Meanwhile Mr Mrs Ms For
    Some Many Most What Who Why How Now Then Since Despite According Last Earlier Both One With
    By Under During Still Even Instead Also Other Asked No Not All Such Because To
""")
# A stop, its closing marks, the gap (none in "ended.The"), and a look at the next word.
_STOP = re.compile(
    r"""[.?!]["'”’)\]]{0,3}(?: (?:''|”))?(\s++|(?<=[a-z]{3}\.)(?=[A-Z][a-z]{0,12} ))"""
    r"""(?=["'“‘(\[`@#$]{0,3} ?([^\W_a-z]\w{0,12}))"""
)
_ATTRIBUTION = re.compile(
    r"(?:[A-Z][\w.'’-]{0,20} ){1,3}(?:said|asked|wrote|tweeted|added|replied|shouted|says)"
    r"(?:[.,]| (?:on|in|at)\b)"
)
# Within a sentence, a comma would follow "D-Minn.".
_PARTY_TAG = re.compile(r", [RDI]\.?-[\w.]+$")
_LAST_WORD = re.compile(r"(?:[^\W\d_]+\.)*[^\W_]+$")
_LINE = re.compile(r"\S[^\n]*")
_WRAPPED_LINE = re.compile(r"\S[^\n]*(?:\n[ \t]{0,3}\S[^\n]*)*")
_BREAK_IN_SENTENCE = re.compile(r"\n(?<![.?!\n]\n)[ \t]{0,3}[a-z]")
_WIDEST_WRAP = 130
_LONGEST_NOTICE = 5  # sentences


def split_sentences(text: str, title: str = "") -> list[Sentence]:
    """The sentences of `text`, in order. A line that repeats `title` is furniture."""
    pattern = _WRAPPED_LINE if _is_hard_wrapped(text) else _LINE
    found = list(pattern.finditer(text))
    lines = [line[0].rstrip() for line in found]
    is_tokenised = len(lines) > 2 and 2 * sum(line.endswith(" .") for line in lines) >= len(lines)
    sentences = []
    for paragraph, furniture in enumerate(mark_lines(lines, title)):
        line, offset = lines[paragraph], found[paragraph].start()
        pieces = [(0, len(line), furniture)] if furniture or is_tokenised else _pieces(line)
        for start, end, furniture in pieces:
            piece = line[start:end]
            sentences.append(Sentence(offset + start, offset + end, piece, paragraph, furniture))
    for offset, whole_paragraph in find_signs(text):
        _mark_around(sentences, offset, whole_paragraph)
    return sentences


def _mark_around(sentences: list[Sentence], offset: int, whole_paragraph: bool) -> None:
    """Marks a sign's sentence, and its neighbours unless the paragraph is too long for a notice."""
    at = bisect_right(sentences, offset, key=attrgetter("start")) - 1
    nearby = range(max(0, at - _LONGEST_NOTICE), min(len(sentences), at + _LONGEST_NOTICE + 1))
    places = [place for place in nearby if sentences[place].paragraph == sentences[at].paragraph]
    if len(places) > _LONGEST_NOTICE or (len(places) == len(sentences) and not whole_paragraph):
        places = [at]
    for place in places:
        if whole_paragraph or place >= at:
            sentences[place] = sentences[place]._replace(furniture=True)


def _is_hard_wrapped(text: str) -> bool:
    breaks = len(_BREAK_IN_SENTENCE.findall(text))
    if not breaks:
        return False
    lines = [line for line in text.split("\n") if line.strip()]
    too_wide = sum(len(line) > _WIDEST_WRAP for line in lines)
    unfinished = sum(not ends_like_prose(line.rstrip()) for line in lines)
    return min(breaks, unfinished) >= len(lines) / 6 and too_wide <= len(lines) / 20


def _pieces(line: str) -> list[tuple[int, int, bool]]:
    pieces, start = [], 0
    for insert_start, insert_end in (*find_inserts(line), (len(line), len(line))):
        while start < insert_start and line[start].isspace():
            start += 1
        for stop in _STOP.finditer(line, start, insert_start):
            if _ends_sentence(line, start, stop):
                pieces.append((start, stop.start(1), False))
                start = stop.end()
        if rest := line[start:insert_start].rstrip():
            pieces.append((start, start + len(rest), False))
        if insert_start < insert_end:
            pieces.append((insert_start, insert_end, True))
        start = insert_end
    return pieces


def _ends_sentence(line: str, start: int, stop: re.Match[str]) -> bool:
    at, following = stop.start(), stop[2]
    if following[0].islower():
        return False
    if line[at] != ".":
        # “Why?” Smith asked.
        if stop.start(1) > at + 1:
            return not _ATTRIBUTION.match(line, stop.end())
        return not _is_inside_name(line, at, following)
    if line.endswith(("..", ". ."), start, at):
        return following in _OPENERS and following != "I"
    word = line[max(start, at - 9) : at].rstrip().rpartition(" ")[2]
    if len(word) > 4 and word.isalpha() and word.islower() and word != "approx":
        return True
    if word.isdigit():
        return at - start > 2
    if not word.isalpha():
        word = last[0] if (last := _LAST_WORD.search(word)) else ""
    if word in _NEVER_FINAL or (word.isupper() and word.title() in _NEVER_FINAL):
        return False
    if word in _BEFORE_NUMBERS:
        return not following[0].isdigit()
    is_initial = len(word) == 1 and word.isupper()
    if is_initial or word in _SOMETIMES_FINAL or word[-2:-1] == ".":
        opens = following in _OPENERS and not line.startswith("A.", stop.end())
        closes_quotation = line[at + 1 : stop.start(1)] not in ("", ")")
        return opens or closes_quotation or bool(_PARTY_TAG.search(line, max(0, at - 12), at))
    return True


def _is_inside_name(line: str, at: int, following: str) -> bool:
    """As in "Zippa! Foods". A question often ends in a name, and a report seldom exclaims."""
    word = line[max(0, at - 20) : at].rpartition(" ")[2]
    is_between_names = word[:1].isupper() and following[0].isupper() and following not in _OPENERS
    return line[at] == "!" and is_between_names and line[at + 2].isupper()
