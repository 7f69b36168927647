"""Closed classes of English words."""

from typing import NamedTuple


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


class Pronoun(NamedTuple):
    family: str  # its subject form
    case: str  # plain, possessive, independent ("hers") or reflexive


PRONOUNS = {
    word: Pronoun(family, case)
    for family, forms in {
        "i": ("i me", "my", "mine", "myself"),
        "we": ("we us 's", "our", "ours", "ourselves"),
        "you": ("you thou thee ye ya u y'all", "your thy ur", "yours thine", "yourself yourselves thyself"),
        "he": ("he him", "his", "", "himself"),
        "she": ("she her", "", "hers", "herself"),
        "it": ("it", "its", "", "itself"),
        "they": ("they them 'em em", "their", "theirs", "themselves themself"),
    }.items()
    for case, words in zip(("plain", "possessive", "independent", "reflexive"), forms, strict=True)
    for word in words.split()
}
THIRD_PERSON = _words("he she it they")
DEMONSTRATIVES = _words("this that these those")
RELATIVES = _words("who whom whose which where")
PLACE_ADVERBS = _words("here there home")
QUANTIFIERS = _words("all any both each either every few many more most much neither no several some")
INDEFINITE_PEOPLE = _words("someone somebody anyone anybody everyone everybody nobody")

MALE_TITLES = _words(
    "mr mister sir lord king prince duke earl count baron emperor pope father brother uncle monsieur herr "
    "master grandpa señor signor sheikh grandfather squire"
)
FEMALE_TITLES = _words(
    "mrs ms miss madam madame mme mademoiselle lady dame queen princess duchess countess baroness "
    "empress mother sister aunt auntie frau mistress grandma señora signora grandmother granny missis"
)
TITLES = (
    MALE_TITLES
    | FEMALE_TITLES
    | _words(
        "dr doctor prof professor president senator sen governor gov mayor judge justice captain capt "
        "colonel col general gen major lieutenant lt sergeant sgt admiral officer inspector detective "
        "constable rev reverend bishop rabbi imam minister prime secretary chancellor ambassador coach chef "
        "nurse rep representative councillor chief director chairman chairwoman ceo mx"
    )
)
NAME_SUFFIXES = _words("jr sr ii iii iv esq phd md")
COMPANY_SUFFIXES = _words("inc ltd llc plc corp corporation co company group gmbh ag holdings limited")

MARRIAGE_WORDS = _words(
    "marry marries married marrying marriage wed wedded wedding engaged engagement betrothed bride wife "
    "husband elope eloped elopement"
)

SPEECH_VERBS = _words(
    "say says said saying tell tells told telling ask asks asked asking reply replies replied answer "
    "answers answered add adds added cry cries cried shout shouts shouted whisper whispers whispered exclaim "
    "exclaimed continue continues continued explain explains explained write writes wrote state states "
    "stated remark remarked observe observed mutter muttered murmur murmured call calls called insist "
    "insists insisted declare declared announce announced note notes noted warn warns warned "
    "admit admits admitted "
    "think thinks thought repeat repeated return returned respond responded demand demanded inquire inquired "
    "enquired interrupt interrupted suggest suggested promise promised beg begged yell yelled sigh sighed "
    "laugh laughed snap snapped began recall recalls recalled argue argued comment commented urged assured"
)
# Verbs and adjectives that take an "it" which refers to nothing.
WEATHER_WORDS = _words(
    "rain rains rained raining snow snows snowed snowing drizzle drizzled drizzling hail hailed hailing pour "
    "poured pouring thundering sleeting sunny cloudy windy foggy rainy snowy stormy humid overcast "
    "midnight noon o'clock dawn dusk"
)
RAISING_VERBS = _words("seem seems seemed appear appears appeared turns turned happens happened takes took")
ORDINALS = _words("first second third fourth fifth sixth seventh eighth ninth tenth last next previous")
OTHERS = _words("other another different additional further")
COLOURS = _words("red blue green yellow black white brown grey gray orange purple pink silver golden")
DIRECTIONS = _words(
    "left right upper lower top bottom front back rear inner outer north south east west northern southern "
    "eastern western middle"
)
FUNCTION_WORDS = (
    frozenset(PRONOUNS)
    | DEMONSTRATIVES
    | RELATIVES
    | QUANTIFIERS
    | _words(
        "a an the and or but nor so yet if of in on at to by for from with as into onto than then when while "
        "is am are was were be been do does did has have had will would shall should can could may might "
        "must not ca wo what why how per via hey hi ok okay yeah yes lol oh um uh"
    )
)
