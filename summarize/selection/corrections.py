"""Applies a reader's corrections to a day's drafts.

A correction names a source sentence. Later articles may reword the day or push that sentence out
of the sources, so it also finds its event by likeness.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from newstext.weights import cosine
from summarize.english.terms import vector
from summarize.timeline import Correction
from summarize.write.drafts import Draft

# Low on purpose: two sentences on one entity and one day seldom share words by chance.
SAME_EVENT = 0.12


class Corrected(NamedTuple):
    """A day's drafts: those that the reader pinned or reworded, the others, and the hidden."""

    kept: list[Draft]
    others: list[Draft]
    hidden: list[Draft]


def correct(drafts: Sequence[Draft], corrections: Sequence[Correction], slots: int) -> Corrected:
    """Sort one day's drafts by the corrections of that day.

    A hidden draft takes its slot with it: no spare moves up, unless the day is pinned.
    """
    hides = [correction for correction in corrections if correction.action == "hide"]
    hidden = [draft for draft in drafts if any(_is_hidden(draft, hide, drafts) for hide in hides)]
    shown = [draft for draft in drafts if draft not in hidden]
    kept: dict[int, Draft] = {}
    for correction in sorted(corrections, key=lambda found: (found.sentence, found.text)):
        meant = None if correction.action == "hide" else _meant(correction, drafts)
        if meant in shown and meant is not None:
            index = shown.index(meant)
            draft = kept.get(index, meant)
            text = correction.text if correction.action == "reword" else draft.text
            kept[index] = replace(draft, text=text)
    others = [draft for index, draft in enumerate(shown) if index not in kept]
    if hidden and not any(correction.action == "pin" for correction in corrections):
        others = [draft for draft in others if draft in drafts[:slots]]
    return Corrected([kept[index] for index in sorted(kept)], others, hidden)


def _is_hidden(draft: Draft, hide: Correction, drafts: Sequence[Draft]) -> bool:
    if _likeness(hide, draft) >= SAME_EVENT:
        return True
    meant = _meant(hide, drafts)
    return meant is not None and cosine(meant.terms, draft.terms) >= SAME_EVENT


def _meant(correction: Correction, drafts: Sequence[Draft]) -> Draft | None:
    closest = max(drafts, key=lambda draft: _likeness(correction, draft), default=None)
    return closest if closest and _likeness(correction, closest) >= SAME_EVENT else None


def _likeness(correction: Correction, draft: Draft) -> float:
    """A cosine, or more than any cosine if the draft has the very sentence."""
    sentences = [source.sentence for source in draft.sources]
    if correction.sentence in sentences:
        return 2 + 1 / (1 + sentences.index(correction.sentence))
    return cosine(vector(correction.sentence), draft.terms)
