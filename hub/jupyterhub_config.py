"""A class on one Linux server: students log in with their accounts on it. See docs/hub.md."""

import sys

c = get_config()  # noqa: F821

c.JupyterHub.bind_url = "http://127.0.0.1:8000"  # the web server in front adds HTTPS
c.PAMAuthenticator.allowed_groups = {"students"}

# Copies the course to ~/course, keeps what is there, and starts JupyterLab.
c.Spawner.cmd = [sys.executable, "-P", "-m", "lecturekit.hub"]
c.Spawner.environment = {"OPENBLAS_NUM_THREADS": "1"}
c.Spawner.mem_limit = "2G"  # for each kernel; docs/hub.md has the way to limit their sum

# Each open lesson holds a kernel's memory. End those that have been idle for an hour.
c.Spawner.args = [
    "--MappingKernelManager.cull_idle_timeout=3600",
    "--MappingKernelManager.cull_connected=True",
    "--ServerApp.shutdown_no_activity_timeout=3600",
]
