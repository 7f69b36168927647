from idgen.training.gum_speakers import read_gum

HEADER = "# global.Entity = GRP-etype\n"
ARTICLE = [
    ("Ana", 2, "nsubj", "Discourse=attribution-positive:1->2:0:_|Entity=(1-person)"),
    ("said", 0, "root", "_"),
    ("“", 4, "punct", "Discourse=ROOT:2:0:_|SpaceAfter=No"),
    ("stop", 2, "ccomp", "SpaceAfter=No"),
    ("”", 4, "punct", "_"),
    ("to", 7, "case", "Discourse=joint-other_m:3->2:0:_"),
    ("Tom", 2, "obl", "Entity=(2-person)"),
]


def sentence(words):
    rows = (
        f"{number}\t{word}\t_\tX\t_\t_\t{head}\t{relation}\t_\t{misc}\n"
        for number, (word, head, relation, misc) in enumerate(words, 1)
    )
    return "".join(rows) + "\n"


def test_articles_and_transcripts_of_the_chosen_genres(tmp_path):
    turns = [("AnaRuiz", "Hello"), ("AnaRuiz", "Sit"), ("Tom", "Thanks")]
    talk = "".join(f"# speaker = {who}\n" + sentence([(word, 0, "root", "_")]) for who, word in turns)
    for name, body in (("news_a", sentence(ARTICLE)), ("fiction_b", sentence(ARTICLE)), ("court_c", talk)):
        (tmp_path / f"GUM_{name}.conllu").write_text(f"# newdoc id = GUM_{name}\n{HEADER}{body}", "utf-8")

    [article], [dialogue] = read_gum(tmp_path, ["news", "court"])

    def said(labelled):
        text, names = labelled.document.text, {who: span for span, who in labelled.people}
        return [(text[slice(*span)], text[slice(*names[who])]) for span, who in labelled.quotations]

    assert said(article) == [("“stop”", "Ana")]
    assert said(dialogue) == [("“Hello Sit”", "Ana Ruiz"), ("“Thanks”", "Tom")]
