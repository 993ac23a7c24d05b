import pytest

from reorder.tree import Word, dependency_tree


@pytest.fixture(scope="session")
def tree_of():
    """Build a dependency tree from `word/TAG/head/relation` items, with heads counted from 1."""

    def build(text):
        rows = [item.split("/") for item in text.split()]
        words = [Word(form, form.lower(), tag) for form, tag, _, _ in rows]
        return dependency_tree(words, [int(row[2]) - 1 for row in rows], [row[3] for row in rows])

    return build
