from threading import Event

from game.base.atomic import write_atomically
from game.session.jobs import JobList


def finish(jobs):
    for job in jobs.jobs:
        job.wait()
    jobs.update(0)


def test_a_cancelled_job_replaces_no_file_though_it_never_reports(tmp_path):
    jobs, go, told = JobList(), Event(), []
    jobs.start(
        "PNG", lambda _: go.wait(30) and write_atomically(tmp_path / "a", b"new"), told.append
    ).cancel()
    go.set()
    finish(jobs)
    assert not told and not list(tmp_path.iterdir())


def test_a_job_that_has_replaced_its_file_says_so_though_cancelled(tmp_path):
    jobs, written, go, told = JobList(), Event(), Event(), []

    def work(_):
        write_atomically(tmp_path / "a", b"new")
        written.set()
        return go.wait(30)

    job = jobs.start("PNG", work, told.append)
    assert written.wait(30)
    job.cancel()
    go.set()
    finish(jobs)
    assert told == [True]


def test_the_later_job_on_a_file_is_the_one_that_lands(tmp_path):
    jobs, go, path = JobList(), Event(), tmp_path / "a"
    jobs.start("Slow", lambda _: go.wait(30) and write_atomically(path, b"old"), print, subject=path)
    jobs.start("Quick", lambda _: write_atomically(path, b"new"), print, subject=path)
    go.set()
    finish(jobs)
    assert path.read_bytes() == b"new"
