"""The words and shapes by which English documents show their structure."""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Words that no heading ends in, and that are capitalised only where a sentence starts.
JOINING = _words(
    "a an the and or but nor of in on at to by for from with as into than that if when while because is are "
    "was were be has have had his her its their our my your whose"
)
OPENING = JOINING | _words(
    "he she it they we you this these those there what who how why where each every all some no after "
    "before since although please do does did can"
)
TITLES = _words("mr mrs ms miss mx dr prof professor sir madam aunt auntie uncle rev sen rep gov")
ROLES = _words(
    "q a question answer user assistant human ai bot agent customer client caller operator interviewer "
    "interviewee host guest moderator speaker doctor patient teacher student me you"
)
# What stands before a colon, or alone on a line, without being anybody.
FIELDS = _words(
    "abstract action actions address age agenda aim assessment assignee attachment attachments attendees "
    "author authors background bcc benefits bug category caution cc chapter comment comments complaint "
    "conclusion conclusions cons contact contents context copyright cost date deadline decision default "
    "definition description details diagnosis disclaimer discussion ed edit email error example examples "
    "exam fax features figure file files findings fix from goal hint history hpi id important impression "
    "info ingredients input instructions introduction issue item keywords language licence license link "
    "location message method methods mobile name nb note notes notice objective option options output "
    "overview parameters part phone plan pps price priority problem profile pros ps purpose rating re "
    "reason recommendation reference references reminder reporter requirements result results returns "
    "review rule scope section see sent solution source status step subject summary syntax table tags task "
    "tel time tip tips title tldr to todo topic total type update url usage verdict version warning website"
)

_SHORT_TITLE = r"(?=[A-Z])(?i:mrs?|ms|mx|dr|prof|rev|sen|rep|gov|gen|col|capt|lt|sgt|st|[js]r)\."
_CAPITALISED = rf"(?:{_SHORT_TITLE}|[^\W\d_a-zß-ÿ](?:\.|[\w'-]*+))"
NAME = rf"{_CAPITALISED}(?: (?:(?:de|van|von|der|den|al|bin|la|da|di|del) )*+{_CAPITALISED}){{0,3}}"
ADDRESS = r"[\w.+'-]{1,64}@[\w-]+(?:\.[\w-]+)+"
CLOCK = r"\d\d?:\d\d(?::\d\d)?(?:[.,]\d{1,3})?(?:\s?[AaPp]\.?[Mm]\b\.?)?"
PERSONAL = re.compile(r"\b(?:[Ii](?![.)/])|[Mm][ey]|[Ww]e|[Yy]our?|u|us|[Oo]ur|[Tt]hanks)\b|\?")
