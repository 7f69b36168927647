import pytest

from idgen.config import PACKAGED_CONFIGS, load_config, parse_overrides
from idgen.errors import ConfigError
from idgen.resolution.model import check_names


def written(tmp_path, text, name="mine.yaml", encoding="utf-8"):
    path = tmp_path / name
    path.write_bytes(text.encode(encoding))
    return path


@pytest.mark.parametrize("name", PACKAGED_CONFIGS)
def test_a_packaged_config_names_its_own_library(name):
    config = load_config(name)
    check_names(config.settings)
    assert config.library_path.name == f"{name}.pkl"


def test_a_config_lists_only_what_it_changes_and_set_overrides_it(tmp_path):
    path = written(tmp_path, "extends: paper\ndescent:\n  r: 0.3\n  min_support: 8\n")
    settings = load_config(path, parse_overrides(["descent.r=0.2"])).settings
    assert (settings.descent.r, settings.descent.min_support) == (0.2, 8)
    assert (settings.linking.linker, settings.seed) == ("closest_first", 13)


def test_paths_are_relative_to_the_config(tmp_path):
    config = load_config(written(tmp_path, "corpus: texts\nlibrary: out/mine.pkl\n"))
    assert config.settings.corpus == (str(tmp_path / "texts"),)
    assert config.library_path == tmp_path / "out/mine.pkl"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_config_reads_the_same_however_it_was_saved(tmp_path, encoding):
    path = written(tmp_path, "# café\r\nseed: 5\r\n", encoding=encoding)
    assert load_config(path).settings.seed == 5


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "seed: 1\npairs:\n  windw: 3\n",
            r'mine.yaml:3: unknown key "pairs.windw"; did you mean "pairs.window"',
        ),
        ("descent:\n  r: 7\n", "mine.yaml:2: descent.r cannot be 7"),
        ("seed: [1\n", "mine.yaml:2: not valid YAML"),
        ("seed: !!python/name:len\n", "mine.yaml:1: not valid YAML"),
        ("- seed\n", "mine.yaml:1: not a list of settings"),
        ("extends: mine.yaml\n", "extends itself"),
        ("seed: 1\nextends:\n", "mine.yaml:2: extends is empty"),
        ("extends: PAPER\n", "mine.yaml:1: extends names no file .* default, paper"),
        ("descent:\n\tr: 0.3\n", "mine.yaml:2: not valid YAML .* tabs"),
    ],
)
def test_a_bad_config_is_refused_with_its_line(tmp_path, text, message):
    with pytest.raises(ConfigError, match=message):
        load_config(written(tmp_path, text))


def test_build_time_settings_come_from_the_library_and_run_time_ones_may_change():
    recorded = load_config("paper", {"descent.r": 0.25}).settings.model_dump(mode="json")
    settings = load_config(None, {"descent.min_support": 4}).settings_over(recorded, "x.pkl")
    assert (settings.pairs.training, settings.descent.r, settings.descent.min_support) == ("soon", 0.25, 4)
    assert load_config("paper").settings_over(recorded, "x.pkl").descent.r == 0.25
    with pytest.raises(ConfigError, match=r"pairs\.window is 3, but x\.pkl was built with"):
        load_config(None, {"pairs.window": 3}).settings_over(recorded, "x.pkl")


@pytest.mark.parametrize("key", ["descent.criterion", "linking.linker", "pairs.features", "learned.without"])
def test_unknown_names_are_refused(key):
    with pytest.raises(ConfigError, match=f"{key}: unknown"):
        check_names(load_config(None, {key: "nonesuch"}).settings)
