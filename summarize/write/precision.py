"""How surely a line's date is known."""

from collections.abc import Sequence

from summarize.english import lexicon
from summarize.english.parsing import Parse, children, is_past
from summarize.events.evidence import Witness
from summarize.timeline import Precision
from summarize.write.versions import Version, read_version

# So many other reports are parsed, at most, in search of the day.
ASKED = 2


def find_precision(version: Version, agreeing: Sequence[Witness], parse: Parse) -> Precision:
    """A day is sure only if this sentence, or one that reports the same, puts the deed on it."""
    if version.names_its_day or _ends_a_description(version):
        return version.witness.report.precision
    if any(word.lower_ == "had" for word in children(version.verb, "aux")):
        return "reported"
    is_saying = version.verb.lower_ in lexicon.REPORTING
    dated = [witness for witness in agreeing[1:] if witness.passage.dated]
    others = (read_version(witness, parse) for witness in dated[:ASKED])
    is_sure = any(other.names_its_day and (is_saying or not other.discloses) for other in others)
    return "day" if is_sure else "reported"


def _ends_a_description(version: Version) -> bool:
    """In "Lee unveiled a drone that repairs cables on Monday", only the deed can be of Monday."""
    return is_past(version.verb) and any(
        verb.dep_ == "relcl" and verb.tag_ in ("VBZ", "VBP") and verb.head.head == version.verb
        for verb in version.day_words.verbs
    )
