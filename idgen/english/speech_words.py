"""Words that tell who is speaking, and to whom."""

from idgen.english.wordlists import SPEECH_VERBS


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _verbs(regular: str, others: str = "") -> frozenset[str]:
    """The present, past and participle of verbs that are given by their past."""
    forms = set(others.split())
    for past in regular.split():
        stem = past[:-3] + "y" if past.endswith("ied") else past[:-2]
        forms |= {past, past[:-1] + "s", stem + "s", stem + "ing"}
    return frozenset(forms)


REPLYING = _verbs(
    "replied answered returned rejoined retorted responded agreed assented objected protested interrupted "
    "interposed countered echoed conceded admitted corrected"
)
CONTINUING = _verbs("added continued resumed pursued proceeded persisted concluded", "went goes again")
SAYING = (
    SPEECH_VERBS
    | REPLYING
    | (CONTINUING - {"went", "goes", "again"})
    | _verbs(
        "asked cried shouted whispered exclaimed remarked observed muttered murmured declared announced "
        "demanded inquired enquired queried questioned suggested promised begged pleaded urged yelled "
        "screamed shrieked roared growled grumbled groaned moaned gasped sobbed stammered faltered hissed "
        "breathed mumbled mused reflected wondered ventured ejaculated commanded ordered repeated argued "
        "commented claimed complained confessed confirmed acknowledged asserted maintained stressed "
        "emphasised emphasized testified tweeted posted texted joked vowed warned advised reported predicted "
        "reasoned recalled cautioned quipped lamented snarled grunted drawled wailed",
        "quoth spoke speaks speaking writing thinking begins reads",
    )
)
SAYING_PHRASES = frozenset(
    ("went on", "goes on", "put in", "puts in", "put it", "puts it", "broke in", "chimed in", "pointed out")
)
# A quotation after these is a name for something, and nobody's speech.
NAMING = _verbs("called named titled entitled dubbed nicknamed termed labelled labeled marked", "known")
# One word after these is speech; after "wrote" it is a title.
UTTERING = _verbs("shouted whispered cried yelled muttered answered replied", "say says said saying")
JUDGING = _verbs("called described branded labelled labeled termed condemned praised dismissed accused")
SILENCE = _verbs("nodded paused waited hesitated", "silent silence pause nothing")
WRITINGS = _words("letter note message telegram email e-mail postcard card text reply answer")
# "..." was his reply; said Ana's voice
UTTERANCES = _words("reply answer response voice question remark comment cry retort rejoinder thought words")

ENDEARMENTS = _words("my dear dearest poor good old little young sweet darling oh o ah own")
ADDRESSED_GENDER = {
    **dict.fromkeys(
        _words("sir monsieur mister papa pa dad daddy father uncle brother son boy lad fellow lord grandpa"),
        "male",
    ),
    **dict.fromkeys(
        _words(
            "madam madame ma'am mademoiselle miss missus mamma mama ma mum mummy mom mommy mother aunt "
            "auntie sister daughter girl lass lady ladyship grandma granny"
        ),
        "female",
    ),
}
MARRIED = _words("wife mother aunt widow grandmother husband father uncle grandfather")
TITLES_OF_THE_MARRIED = _words("mrs lady madame aunt mr sir uncle")
