"""Common given names: to tell "Laura Reed" from "Yesterday Reed", and "he" from "she"."""

from typing import Literal

from newstext.words import word_set

Gender = Literal["", "female", "male"]

_FEMALE = word_set("""
    abby abigail ada aisha alexandra alice alicia alison allison amanda amber amelia amy ana angela
    anita ann anna anne annie ashley audrey barbara beatrice becky beth betsy betty beverly bonnie
    brenda bridget brittany caitlin camilla carla carly carmen carol caroline carolyn carrie
    catherine cathy cecile charlotte chelsea cherie cheryl chloe christina christine cindy claire
    clara claudia connie cristina cynthia daisy danielle debbie deborah debra denise diana diane
    dianne donna doris dorothy eleanor elaine elena eliza elizabeth ellen emily emma erica erin
    esther eva evelyn fatima fiona frances gabrielle gail gina gloria grace greta gwen hannah
    heather heidi helen hilary hillary holly ingrid irene isabel jackie jacqueline jane janet janice
    jeanne jen jenna jennifer jenny jessica jill joan joanna joanne joyce judith judy julia julie
    karen kate katherine kathleen kathryn kathy katie kay kayla kimberly kirsten kristen lara laura
    lauren leah lena lily linda lindsay lisa liz lois loretta lori louise lucy lydia lynn madeleine
    maggie margaret maria marie marilyn marine marion martha mary maureen maxine maya meg megan
    meghan melanie melissa michele michelle miriam molly monica nancy naomi natalie nicola nicole
    nikki nina nora olga olivia pam pamela patricia patty paula peggy penny priya rachel rebecca
    rita rosa rose ruth sally samantha sandra sara sarah serena shannon sharon sheila sheryl shirley
    sofia sonia sophia sophie stacey stephanie sue susan suzanne sylvia tammy tara teresa theresa
    tiffany tina tracy ursula valerie vanessa veronica victoria vivian wendy yvonne zoe
""")
_MALE = word_set("""
    aaron abdul abdullah abraham adam ahmad ahmed al alan albert alexander alfred ali allen andre
    andrew andy anthony antonio arnold arthur barry ben benjamin bernard bernie bill billy bob bobby
    boris brad bradley brandon brendan brett brian bruce bryan carl carlos chad charles charlie
    christopher chuck colin craig dan daniel danny darren dave david dean dennis derek dick dmitry
    don donald doug douglas dylan ed eddie edward edwin elon emmanuel eric erik ethan eugene evan
    felix fernando francis francisco francois frank franklin fred frederick gabriel gary geoffrey
    george gerald glenn gordon graham greg gregory hans harold harrison harry harvey hassan henry
    herbert howard hugh hugo hunter ian ibrahim igor isaac ivan jack jacob jacques jake james jared
    jason javier jay jeff jeffrey jeremy jerome jerry jesse jim jimmy joe joel john johnny jon
    jonathan jorge jose joseph josh joshua juan julian justin karl keith ken kenneth kevin kurt kyle
    larry lawrence leo leon leonard lewis liam louis lucas luis luke mahmoud malcolm manuel marc
    marco marcus mario mark martin matt matthew max michael miguel mike mikhail mitch mitchell
    mohamed mohammad mohammed muhammad nathan neil nicholas nick nicolas nigel noah norman oliver
    omar oscar owen pablo patrick paul pedro pete peter phil philip pierre rafael rahul ralph randy
    raul ray raymond rex ricardo richard rick rob robert roberto rod rodney roger ron ronald ross
    roy rudy rupert russell ryan samuel scott sean sergei seth simon stanley stephen steve steven
    stuart ted theodore thomas tim timothy todd tom tommy tony travis trevor tyler victor viktor
    vincent vladimir walter warren wayne william zach zachary
""")
_FEMININE_ENDINGS = ("nia", "cia", "lia", "nka", "ina", "ana", "nna", "ssa", "lla", "ette")
GIVEN_NAMES = _FEMALE | _MALE | word_set("alex andrea chris dana jamie jean kelly kim lee pat sam")

# A formal name, then its short forms.
_FAMILIES = """
    abraham abe; albert al; alexander alex; andrew andy; anthony tony; benjamin ben; bernard bernie;
    catherine cathy kate; charles charlie chuck; christopher chris; daniel dan danny; david dave;
    deborah debbie; donald don; douglas doug; edward ed eddie ted; elizabeth liz beth betsy;
    frederick fred; gregory greg; james jim jimmy; jeffrey jeff; jefferson jeff; jennifer jen jenny;
    jonathan jon; joseph joe; joshua josh; katherine kate kathy katie; kenneth ken; lawrence larry;
    margaret maggie meg peggy; matthew matt; michael mike; mitchell mitch; nicholas nick;
    patricia pat patty; patrick pat; peter pete; philip phil; phillip phil; raymond ray;
    rebecca becky; richard rick dick rich; robert bob rob bobby; ronald ron; rudolph rudy;
    samuel sam; stephen steve; steven steve; susan sue; theodore ted; thomas tom tommy; timothy tim;
    william bill billy will; zachary zach
"""
_SHORT_FORMS = {formal: frozenset(short) for formal, *short in map(str.split, _FAMILIES.split(";"))}


def same_given_name(a: str, b: str) -> bool:
    """Whether two lower-case given names are equal, or one is short for the other."""
    return a == b or a in _SHORT_FORMS.get(b, ()) or b in _SHORT_FORMS.get(a, ())


def gender_of(given: str) -> Gender:
    """The usual gender of a lower-case given name; empty when it is not known."""
    if given in _MALE:
        return "male"
    return "female" if given in _FEMALE or given.endswith(_FEMININE_ENDINGS) else ""


def variants_of(given: str) -> set[str]:
    """Every name that is the same given name as this one."""
    formal = {name for name, short in _SHORT_FORMS.items() if given in short}
    return {given, *formal, *_SHORT_FORMS.get(given, ())}
