"""What a slow parser will take, said before it starts."""

from math import ceil

from corpus.progress import Note, Progress
from reorder.parsers.parser import Parser
from runtime.workers import available_cores

WORTH_SAYING = 20  # seconds
MAX_USEFUL_CORES = 4  # one transformer gains little from more


def tell_cost(parser: Parser, words: int, progress: Progress) -> None:
    if cost := cost_in_words(parser, words):
        progress(Note(cost, passing=True))


def cost_in_words(parser: Parser, words: int) -> str:
    """Empty for a parser that is quick, or that is at hand and has little to do."""
    seconds = words * parser.seconds_a_word / min(available_cores(), MAX_USEFUL_CORES)
    costs = []
    if megabytes := parser.megabytes_to_fetch():
        costs.append(f"a download of {megabytes} MB")
    if seconds >= WORTH_SAYING:
        time = f"{seconds / 3_600:.1f} h" if seconds > 5_400 else f"{ceil(seconds / 60)} min"
        costs.append(f"about {time} for {words:,} words")
    return f"The parser {parser.name} needs {', and '.join(costs)}." if costs else ""
