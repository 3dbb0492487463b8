import asyncio
import sys
import time

import pytest

from bot.host import worker
from bot.host.worker import Job, JobFailed, Worker
from bot.rules.refusals import BadOption, Refusal
from tests.host import sample_jobs


async def test_a_refusal_comes_back_as_it_was_raised():
    with pytest.raises(BadOption, match="Not like that") as raised:
        await Worker().run(1, Job(sample_jobs.refuse), option="map")
    assert raised.value.option == "map"


async def test_a_fault_is_logged_without_its_message(caplog):
    with pytest.raises(JobFailed):
        await Worker().run(1, Job(sample_jobs.fail), "twist tap turn")
    assert "in fail" in caplog.text and "ValueError" in caplog.text and "twist" not in caplog.text
    caplog.clear()


async def test_a_slow_job_is_stopped_and_its_user_can_ask_again():
    one = Worker()
    with pytest.raises(Refusal, match="too long"):
        await one.run(1, Job(time.sleep, seconds=0.1), 600)
    assert await one.run(1, Job(divmod), 7, 2) == (3, 1)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
async def test_memory_is_capped():
    with pytest.raises(Refusal, match="too much memory"):
        await Worker().run(1, Job(bytearray, megabytes=100), 200 * 2**20)


async def test_the_queue_is_short_and_a_quick_job_passes_the_long_ones(monkeypatch):
    monkeypatch.setattr(worker, "MOST_WAITING", 2)
    one, long = Worker(), Job(time.sleep, long=True)
    waiting = [asyncio.create_task(one.run(user, long, 600)) for user in (1, 2)]
    await asyncio.sleep(0)
    try:
        for user, words in ((1, "your last request"), (3, "Many people")):
            with pytest.raises(Refusal, match=words):
                await one.run(user, long, 0)
        assert await one.run(1, Job(abs), -1) == 1 and not any(task.done() for task in waiting)
    finally:
        for task in waiting:
            task.cancel()
        await asyncio.wait(waiting)
