"""Reading the alternatives of a test, such as `NN*|PRP`, and limiting how many a set has."""

from dataclasses import dataclass, field

from reorder.language.lexer import WORD, Tokens

MAX_ALTERNATIVES = 5_000
MAX_ALTERNATIVES_IN_ALL = 1_000_000  # a short file can use a long definition many times
MAX_DIFFERENT_TESTS = 20_000  # each takes a bit in the mask of every other


@dataclass
class Values:
    """One for a whole rule set, with its includes."""

    definitions: dict[str, tuple[str, ...]] = field(default_factory=dict)
    classes: set[str] = field(default_factory=set)  # the definitions that are files of words
    _count: int = 0
    _different: set[tuple[str, ...]] = field(default_factory=set)

    def read(self, tokens: Tokens, *, features: bool = False) -> tuple[str, ...]:
        """Alternatives, with definitions filled in. `features` may read Case=Nom|Acc."""
        values: dict[str, None] = {}
        feature, limit = "", MAX_ALTERNATIVES
        while True:
            value = tokens.value("a label or word (put punctuation in double quotes)")
            if features and tokens.accept("="):
                feature, value = f"{value}=", tokens.value(f"a value of {value}")
            defined = self.definitions.get(value) if tokens.last.kind == WORD else None
            added = defined or (value,)
            if feature:
                added = tuple(each if "=" in each else feature + each for each in added)
            values.update(dict.fromkeys(added))
            self._count += len(added)
            limit += len(added) * (value in self.classes)
            if len(values) > limit:
                raise tokens.error(f"over {MAX_ALTERNATIVES:,} alternatives. Split the rule.")
            if self._count > MAX_ALTERNATIVES_IN_ALL:
                cause = f"a set has at most {MAX_ALTERNATIVES_IN_ALL:,} alternatives in all."
                raise tokens.error(f"{cause} Use long definitions less often.", tokens.last)
            if not tokens.accept("|"):
                break
        self._different.add(found := tuple(values))
        if len(self._different) > MAX_DIFFERENT_TESTS:
            cause = f"a set has at most {MAX_DIFFERENT_TESTS:,} different tests."
            raise tokens.error(f"{cause} Join some with '|'.", tokens.last)
        return found
