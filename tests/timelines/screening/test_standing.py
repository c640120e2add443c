"""Nobody is called convicted, settled or cleared unless the quoted sentence says so of them."""

import pytest

from summarize.adverse.standing import said_of_subject
from tests.timelines.screening.court import ACCUSED, CHARGED, CONVICTED, article, stock
from timelines.screening.verdicts import screen

SAID = {
    "Morgan was convicted of fraud.": {"convicted"},
    "Morgan, who pleaded guilty to bribery, left town.": {"convicted"},
    "A jury found Morgan guilty of theft.": {"convicted"},
    "Morgan was jailed for six years on Monday.": {"convicted"},
    "Prosecutors charged Morgan with fraud.": {"charged"},
    "Morgan pleaded not guilty.": {"charged"},
    "Morgan was jailed for a week while awaiting trial.": {"charged"},
    "Morgan is charged with selling a gun to a convicted felon.": {"charged"},
    "Morgan was convicted of fraud but acquitted of bribery.": {"charged"},
    "Morgan was arrested, and Lund was indicted, but the charges were dropped.": {"charged"},
    "The regulator fined Morgan $2 million.": {"penalised"},
    "Regulators have fined Morgan 40 million euros over the leak.": {"penalised"},
    "Morgan agreed to settle the claims.": {"settled"},
    "Morgan agreed to pay $2 million, settling the claims.": {"settled"},
    "Morgan may pay $2 million, settling the claims.": set(),
    "Jurors acquitted Morgan on all counts.": {"cleared"},
    "The court overturned Morgan's conviction.": {"cleared"},
    "Morgan was convicted in 2019, but the conviction was overturned.": {"cleared"},
    "A judge threw out the lawsuit against Morgan.": {"cleared"},
    "The governor pardoned Morgan.": {"pardoned"},
    "A judge ordered Morgan to jail while awaiting money laundering and fraud trials.": set(),
    "If convicted, Morgan could be sentenced to ten years.": set(),
    "Morgan faces a sentence of ten years.": set(),
    "Morgan was never convicted.": set(),
    "He condemned what he called Morgan's “sentence,” though no trial has begun.": set(),
    "Was Morgan convicted?": set(),
    "Morgan has not been sentenced.": set(),
    "Judge Morgan sentenced the driver to two years.": set(),
    "Morgan's brother was convicted of fraud.": set(),
    "The driver was convicted of killing Morgan.": set(),
    "Morgan refused to settle the case.": set(),
    "Morgan asked the court to dismiss the charges.": set(),
    "A judge dismissed Morgan's lawsuit against the bank.": set(),
}


def test_only_what_is_stated_of_the_subject_is_said(service):
    assert {text: said_of_subject(service.assessor.parse(text)) for text in SAID} == SAID


def after(service, *news):
    made = [
        article(f"2024-07-{day:02}", "Court news", *told) if isinstance(told, list) else told
        for day, told in enumerate(news, 1)
    ]
    [screened] = screen(stock(service, made), [ACCUSED]).subjects
    return screened.verdict, screened.findings


def test_a_fine_for_fraud_is_not_called_a_conviction(service):
    _, [finding] = after(service, ["The regulator fined Oren Vasko $2 million for bank fraud."])
    assert finding.stage == "ruled against"


def test_a_pronoun_convicts_nobody(service):
    told = ["Oren Vasko was charged with fraud, as was his brother.", "He was convicted of fraud."]
    _, findings = after(service, told)
    assert [one.standing for one in findings] == ["charged"]


@pytest.mark.parametrize(
    "end", ["A jury acquitted Oren Vasko.", "Prosecutors dropped the charges against Oren Vasko."]
)
def test_a_charge_that_has_ended_is_for_review(service, end):
    verdict, findings = after(service, CHARGED, [end])
    assert (verdict, [one.standing for one in findings]) == ("review", ["cleared", "charged"])


def test_an_acquittal_undoes_no_conviction_and_no_later_charge(service):
    acquitted = ["A jury acquitted Oren Vasko of tax fraud."]
    assert after(service, acquitted, ["Oren Vasko was charged with bribery."])[0] == "adverse"
    assert after(service, CONVICTED, ["A jury acquitted Oren Vasko of bribery."])[0] == "adverse"


def test_a_pardon_is_listed_and_clears_nobody(service):
    verdict, findings = after(service, CONVICTED, ["The governor pardoned Oren Vasko."])
    assert (verdict, findings[0].text) == ("adverse", "The governor pardoned Oren Vasko.")


def test_one_days_story_is_one_finding(service):
    told = [
        "Oren Vasko was arrested on Monday over an alleged bank fraud.",
        "Prosecutors accuse Vasko of hiding millions from the tax office.",
        "Vasko is also suspected of tampering with witnesses.",
    ]
    _, [finding] = after(service, told)
    assert (finding.standing, len(finding.sources)) == ("charged", 3)
