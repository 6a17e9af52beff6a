"""A job queue: workers sleep on LISTEN, and take jobs with SKIP LOCKED."""

import select
from concurrent.futures import ThreadPoolExecutor

from harness.servers import PATIENCE_S

WORKER_COUNT = 4
JOB_COUNT = 60
TAKE_JOB = """
    DELETE FROM jobs WHERE id = (SELECT id FROM jobs ORDER BY id FOR UPDATE SKIP LOCKED LIMIT 1)
    RETURNING id
"""


def work(connection):
    """Looks for jobs only when told to, and returns those it did by the time it is told to stop."""
    payloads = []
    connection.add_notify_handler(lambda notification: payloads.append(notification.payload))
    done = []
    with connection:
        while True:
            while not payloads:
                assert select.select([connection], [], [], PATIENCE_S)[0], "nobody woke the worker"
                connection.execute("")
            if payloads.pop(0) == "stop":
                return done
            while job := connection.execute(TAKE_JOB).fetchone():
                done.append(job[0])


def test_each_committed_job_is_done_once(server):
    workers = [server.connect() for _ in range(WORKER_COUNT)]
    for worker in workers:
        worker.execute("LISTEN jobs")
    with server.connect() as producer, ThreadPoolExecutor(WORKER_COUNT) as pool:
        producer.execute("CREATE TABLE jobs (id int PRIMARY KEY)")
        results = pool.map(work, workers)
        for job in range(JOB_COUNT):
            with producer.transaction(force_rollback=job % 3 == 0):
                producer.execute("NOTIFY jobs")
                producer.execute("INSERT INTO jobs VALUES (%s)", [job])
        producer.execute("NOTIFY jobs, 'stop'")
        done = sorted(job for jobs in results for job in jobs)
    assert done == [job for job in range(JOB_COUNT) if job % 3 != 0]
