"""Stores results that arrive together, each in its own table, and tells the teacher where they went."""

from ...base.counts import join_words, pluralise
from ..homework.homework import Homework
from ..homework.ready import ready_homework
from ..homework.teacher_storage import known_tables, results_key, sort_results
from .results import Submission, check_result_count
from .storage import result_counts, store_results

_MAX_TABLES_NAMED = 4


def all_tables() -> list[Homework]:
    return [*known_tables(), *ready_homework()]


def deliver_results(submissions: list[Submission], shown: Homework) -> tuple[Homework, str]:
    """Return the table to show, which is `shown` unless only others get results, and a message.

    Results that are damaged or fit no table go into the one that is returned, so that none vanishes.
    """
    deliveries, _ = sort_results(submissions, [shown, *all_tables()])
    if deliveries and all(results_key(each.homework) != results_key(shown) for each in deliveries):
        shown = deliveries[0].homework
    others = [each for each in deliveries if results_key(each.homework) != results_key(shown)]
    own = {
        id(s)
        for each in deliveries
        if results_key(each.homework) == results_key(shown)
        for s in each.submissions
    }
    elsewhere = {id(submission) for each in others for submission in each.submissions} - own
    here = [submission for submission in submissions if id(submission) not in elsewhere]
    batches = {results_key(shown): here} | {results_key(each.homework): each.submissions for each in others}
    counts = result_counts()
    for key, batch in batches.items():  # If one table is full, nothing is stored.
        check_result_count(counts.get(key, 0) + len(batch))
    for key, batch in batches.items():
        store_results(key, batch)
    message = f"Added {pluralise(len(here), 'result')}"
    if not others:
        return shown, f"{message}."
    places = [f"{len(each.submissions)} to “{each.homework.title}”" for each in others[:_MAX_TABLES_NAMED]]
    if unnamed := len(others) - len(places):
        places.append(f"the rest to {pluralise(unnamed, 'more table')}")
    return shown, f"{message} here, and {join_words(places)}. Each table is under Learn, Classroom."
