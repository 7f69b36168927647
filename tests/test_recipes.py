import re
from pathlib import Path

import pytest

PAGE = Path(__file__).parents[1] / "docs" / "recipes.md"
RECIPES = PAGE.read_text(encoding="utf-8").split("\n## ")[1:]


@pytest.mark.parametrize("recipe", RECIPES, ids=lambda recipe: recipe.partition("\n")[0])
def test_a_recipe_prints_what_the_page_shows(recipe, capsys):
    code, shown = re.findall(r"```(?:python|text)\n(.*?)```", recipe, re.DOTALL)
    exec(code, {})
    assert capsys.readouterr().out == shown
