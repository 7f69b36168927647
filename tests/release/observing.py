"""What the installed idgen shows to its users, as plain data. It must also run on the release itself."""

import dataclasses
import inspect
import json
from collections import defaultdict
from pathlib import Path

import click
from click.testing import CliRunner

import idgen
import idgen.formats
from idgen.cli import main
from scripts.written_corpus import read_marked

FIXTURES = Path(__file__).parent.parent / "fixtures"
RELEASED = FIXTURES / "released"
TEXTS = list(read_marked(Path(__file__).with_name("texts.txt")))
MEMO = "Ana Ruiz met Eva Lind at the station. She had missed the last train."
# Each library, and the config that it was built and used with.
LIBRARIES = {
    "paper": (RELEASED / "paper.pkl", "paper"),
    "default": (RELEASED / "default.pkl", "default"),
    "accurate": (RELEASED / "accurate.pkl", "accurate"),
    "sample-paper": (FIXTURES / "library-format-1-paper.pkl", "paper"),
    "sample-default": (FIXTURES / "library-format-1-default.pkl", "default"),
}
_EVERY_INPUT_KEY = {
    "id": "full",
    "text": "Ana lost her keys. `x`",
    "chains": [{"name": "Ana", "type": "person", "mentions": [{"start": 0, "end": 3}]}],
    "tokens": [[0, 3], [4, 8], [9, 12], [13, 17], [17, 18], [19, 22]],
    "sentences": [[0, 18], [19, 22]],
    "speakers": ["Tom", None],
    "genre": "news",
    "ignored": [[19, 22]],
}
_JUDGED = {
    "id": "judged",
    "text": MEMO,
    "judgements": [
        {"pronoun": [38, 41], "name": [0, 8], "corefer": True},
        {"pronoun": [38, 41], "name": [13, 21], "corefer": False},
    ],
}


def invoke(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def run(*arguments):
    result = invoke(*arguments)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def commands():
    context = click.Context(main)
    return {name: _command(main.get_command(context, name)) for name in main.list_commands(context)}


def _command(command):
    arguments = [p for p in command.params if isinstance(p, click.Argument)]
    options = [p for p in command.params if isinstance(p, click.Option)]
    return {
        "arguments": [{"required": p.required, "values": p.nargs} for p in arguments],
        "flags": {flag: _option(p) for p in options for flag in (*p.opts, *p.secondary_opts)},
    }


def _option(option):
    return {
        "values": 0 if option.is_flag else option.nargs,
        "required": option.required,
        "repeatable": option.multiple,
        "choices": list(getattr(option.type, "choices", ())),
    }


def public_names():
    modules = (idgen, idgen.formats)
    return {
        f"{module.__name__}.{name}": getattr(module, name) for module in modules for name in module.__all__
    }


def members(owner):
    """A class's public methods and properties."""
    found = inspect.getmembers(
        owner, lambda member: inspect.isfunction(member) or isinstance(member, property)
    )
    return {name: member for name, member in found if not name.startswith("_")}


def parameters(function):
    """As in a `def`, without annotations. A record's are its fields."""
    bare = [p.replace(annotation=p.empty) for p in inspect.signature(function).parameters.values()]
    return {
        "positional": [str(p) for p in bare if p.kind not in (p.KEYWORD_ONLY, p.VAR_KEYWORD)],
        "keywords": [str(p) for p in bare if p.kind in (p.KEYWORD_ONLY, p.VAR_KEYWORD)],
    }


def signatures():
    found = {}
    for name, value in public_names().items():
        if inspect.isclass(value):
            methods = {key: member for key, member in members(value).items() if callable(member)}
            found |= {f"{name}.{key}": parameters(method) for key, method in methods.items()}
        # Users are handed an Explained, and never make one.
        made_by_users = value is idgen.Resolver or (
            dataclasses.is_dataclass(value) and value is not idgen.Explained
        )
        if inspect.isfunction(value) or made_by_users:
            found[name] = parameters(value)
    return found


def returned_records():
    """The fields of every record inside an explanation and a lesson, by the way to it."""
    resolver, found = idgen.Resolver(library=LIBRARIES["default"][0]), {}

    def visit(value, path):
        if isinstance(value, tuple | list):
            for item in value:
                visit(item, path)
        elif dataclasses.is_dataclass(value):
            found[path] = [field.name for field in dataclasses.fields(value)]
            for name in found[path]:
                visit(getattr(value, name), f"{path}.{name}")

    visit(resolver.explain(MEMO, "She", why_not="Eva"), "explain")
    visit(resolver.teach(MEMO, same=[("She", "Eva")]), "teach")
    return found


def write_key(folder):
    path = folder / "key.jsonl"
    path.write_text("".join(map(idgen.formats.WRITERS["jsonl"], TEXTS)), encoding="utf-8")
    return path


def outputs(folder):
    """What each command prints for programs, as the key orders found at each place in it."""
    memo, full, judged = folder / "memo.txt", folder / "full.jsonl", folder / "judged.jsonl"
    memo.write_text(MEMO)
    full.write_text(json.dumps(_EVERY_INPUT_KEY))
    judged.write_text(json.dumps(_JUDGED))
    key, response, default = write_key(folder), folder / "response.jsonl", LIBRARIES["default"][0]
    paper, taught = LIBRARIES["paper"][0], ("--corrections", folder / "corrections.jsonl", "--json")
    run("resolve", key, "-l", paper, "--no-corrections", "-o", response)
    printed = {
        "resolve": run("resolve", full, "-l", default, "--no-corrections", "-f", "jsonl"),
        "convert": run("convert", full, "-f", "jsonl"),
        "convert judgements": run("convert", judged, "-f", "jsonl"),
        "explain": run(
            "explain", memo, "She", "--why-not", "Eva", "-l", default, "--no-corrections", "--json"
        ),
        "teach": run("teach", memo, "--same", "She", "Eva", "-l", default, *taught),
        "teach --list": run("teach", "--list", *taught),
        "teach --undo": run("teach", "--undo", *taught),
        "info": run("info", default, "--json"),
        "evaluate": run("evaluate", "-c", "paper", "--folds", 2, "--json"),
        "evaluate judgements": run("evaluate", judged, "-l", paper, "--json"),
        "score": run("score", key, response, "--errors", "--json"),
    }
    return {name: _key_orders(json.loads(text)) for name, text in printed.items()}


def _key_orders(data):
    orders = defaultdict(list)

    def visit(value, path):
        if isinstance(value, list):
            for item in value:
                visit(item, f"{path}[]")
        elif isinstance(value, dict):
            if list(value) not in orders[path]:
                orders[path].append(list(value))
            for key, item in value.items():
                visit(item, f"{path}.{key}")

    visit(data, "$")
    return dict(orders)


def feature_values(folder, names):
    """The values of these features, in a library that is built with them."""
    overrides = {"pairs.features": list(names), "descent.r": 0.5}
    library = idgen.build_library(config="paper", output=folder / "features.pkl", overrides=overrides)
    return json.loads(run("info", library, "--json"))["features"]


def csv_columns(folder):
    (folder / "memo.txt").write_text(MEMO)
    table = run("resolve", folder / "memo.txt", "-l", LIBRARIES["paper"][0], "--no-corrections", "-f", "csv")
    return table.splitlines()[0].split(",")


def scores(folder, *flags):
    """How well the labelled texts are resolved under these flags."""
    key, response = write_key(folder), folder / "response.jsonl"
    run("resolve", key, *flags, "--no-corrections", "-o", response)
    figures = idgen.score(key, response)
    right, made = figures["rewrites"]["right"], figures["rewrites"]["made"]
    return {"conll": round(figures["conll"], 4), "right rewrites": right, "wrong rewrites": made - right}
