import os
import signal
import subprocess
import time

from distributed import Client, LocalCluster

from tests.courses import COMMAND, HASHING, captions, clip, contents, fresh_copy, script


def test_a_cluster_builds_the_same_site_though_a_worker_is_killed(sitegen, course, tmp_path):
    clip(course / "c.mp4", 45, HASHING)
    # Enough text for the workers to analyse that too.
    (course / "b.vtt").write_text(captions(script(1), seconds=240))
    local = fresh_copy(course, tmp_path / "local/course")
    sitegen("build", local)
    with (
        LocalCluster(host="127.0.0.1", n_workers=2, threads_per_worker=1, dashboard_address=None) as cluster,
        Client(cluster) as client,
    ):
        processes = client.run(os.getpid)
        command = [*COMMAND, "build", course, "--cluster", cluster.scheduler_address]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as build:
            assert any("c.mp4: recognising speech" in line for line in build.stdout)
            while not (busy := [worker for worker, tasks in client.processing().items() if tasks]):
                assert build.poll() is None
                time.sleep(0.01)
            os.kill(processes[busy[0]], signal.SIGKILL)
            build.communicate()
    assert build.returncode == 0
    assert contents(course / "site") == contents(local / "site")
