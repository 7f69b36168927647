from email.message import EmailMessage

import pytest

from idgen.errors import IdgenWarning, InputError

HEAD = "From: Tom Reed <tom@x.it>\nTo: Ana\n"


@pytest.mark.parametrize(
    ("rest", "body"),
    [
        ("Content-Transfer-Encoding: quoted-printable\n\nher brot=\nher=E2=80=99s", "her brother’s"),
        (
            "Content-Transfer-Encoding: base64\nContent-Type: text/plain; charset=iso-8859-2\n\nRHZv+OFr",
            "Dvořák",
        ),
        ("Content-Type: text/plain; format=flowed\n\nAna \nleft.\n> Did \n> she?", "Ana left.\n> Did she?"),
        (
            "Content-Type: text/html\n\n<p>Yes.<blockquote>Did she<br>go?</blockquote>",
            "Yes.\n\n> Did she\n> go?",
        ),
        ("\nRenée left.\n", "Renée left."),
    ],
)
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_body_is_decoded_under_its_headers(read, rest, body, end):
    assert read("a.eml", (HEAD + rest).replace("\n", end))[0].text == f"{HEAD}\n{body}"


def test_one_alternative_is_read_and_attachments_are_named(read):
    message, forwarded = EmailMessage(), EmailMessage()
    message["From"], forwarded["From"] = "Renée <r@x.fr>", "e@x.se"
    message.set_content("Plain.")
    message.add_alternative("<p>Rich.", subtype="html")
    message.add_attachment(b"%PDF", maintype="application", subtype="pdf", filename="bill.pdf")
    forwarded.set_content("Older.")
    message.add_attachment(forwarded)
    with pytest.warns(IdgenWarning, match=r"1 attachment.*bill\.pdf"):
        (document,) = read("unnamed", bytes(message))
    blocks = document.text.split("\n\n")
    assert blocks[:2] + blocks[3:] == ["From: Renée <r@x.fr>", "Plain.", "From: e@x.se", "Older."]
    assert document.metadata == {"from": "Renée <r@x.fr>", "attachments": ["bill.pdf"]}


@pytest.mark.parametrize(("name", "end"), [("a.mbox", "\r"), ("Inbox", "\n")])
def test_an_mbox_has_a_document_for_each_message(read, name, end):
    bodies = [
        "\n>From here on.\n\nFrom me, too.",
        "Content-Type: multipart/encrypted\n\nx",
        "Message-ID: <3@x>\n\nc",
    ]
    errors = []
    content = "".join(f"From tom@x.it Mon Jan  5 09:30:00 2026\n{HEAD}{body}\n\n" for body in bodies)
    first, third = read(name, content.replace("\n", end), on_error=errors.append)
    assert first.text == f"{HEAD}\nFrom here on.\n\nFrom me, too."
    assert (third.id, third.metadata["message"], third.metadata["message_id"]) == (f"{name}:3", 3, "<3@x>")
    assert [f"{name}:9: the email is encrypted" in str(error) for error in errors] == [True]


def srt(*cues):
    return "".join(f"{n}\n00:00:0{n},000 --> 00:00:0{n},900\n{cue}\n\n" for n, cue in enumerate(cues, 1))


@pytest.mark.parametrize(
    ("cues", "text"),
    [
        (["<i>Marta</i>\nOkafor", "{\\an8}left in\n1984"], "Marta Okafor left in 1984"),
        (["- Who?\n- Ana.", "TOM: Why?"], "Who?\n\nAna.\n\nTOM: Why?"),
        (["One.\n\nTwo.", "", "Three."], "One. Two. Three."),
        (["Ana<00:00:01.5> left", "Ana left\nher<00:00:02.5> keys"], "Ana left her keys"),
    ],
)
@pytest.mark.parametrize("name", ["a.srt", "unnamed"])
def test_cues_are_joined(read, name, cues, text):
    assert read(name, srt(*cues).replace("\n", "\r\n"))[0].text == text


def test_voices_become_turns_and_cues_keep_their_times(read):
    (document,) = read(
        "a.vtt",
        "WEBVTT\nKind: captions\n\nNOTE it is\na note\n\nfirst\n00:01.000 --> 00:02.500 align:left\n"
        "<v.loud Ana Ruiz>I lost</v>\n\n00:02.500 --> 00:03.000\n<v Ana Ruiz>it. [sighs]\n\n"
        "01:00:00.000 --> 01:00:01.000\n<v Tom>Q&amp;A",
    )
    assert document.text == "Ana Ruiz: I lost it. [sighs]\n\nTom: Q&A"
    assert [message.speaker for message in document.messages] == ["Ana Ruiz", "Tom"]
    assert document.ignored == ((21, 28),)
    cues = [(document.text[c["start"] : c["end"]], c["from"]) for c in document.metadata["cues"]]
    assert cues == [("I lost", 1), ("it. [sighs]", 2.5), ("Q&A", 3600)]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.srt", srt("a", "b").replace("02,000 -->", "02,000 ->"), r"a\.srt:6: not a subtitle's timing"),
        ("a.eml", "Ana left.", "does not start with an email's headers"),
    ],
)
def test_faults_are_named(read, name, content, message):
    with pytest.raises(InputError, match=message):
        read(name, content)
