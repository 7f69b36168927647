"""The paper's two tables, and tests of its claims. Needs the `research` extra."""
