"""Starting JupyterLab with this Python as its kernel, and with nothing to click away."""

from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from jupyter_client.kernelspec import KernelSpecManager
from jupyterlab.labapp import LabApp
from traitlets import default

from lecturekit.paths import PACKAGE

OPTIONS = [
    "--ServerApp.kernel_spec_manager_class=lecturekit.lab.OwnKernel",
    "--ServerApp.kernel_websocket_connection_class=lecturekit.connection.PromptConnection",
    "--ServerApp.extra_services=lecturekit.exercises.serving",
    f"--LabApp.app_settings_dir={PACKAGE / 'lab-settings'}",
    f"--LabApp.extra_labextensions_path={PACKAGE / 'lab-extensions'}",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]


class OwnKernel(KernelSpecManager):
    """With no folder of kernels to search, "python3" can only be the Python that is running."""

    @default("kernel_dirs")
    def _no_folders(self) -> list[str]:
        return []


def launch(folder: Path, notebook: str, options: Sequence[str]) -> None:
    """Run JupyterLab until it is stopped. `options` override the course's defaults."""
    defaults = [
        *OPTIONS,
        "--ip=127.0.0.1",
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--LabApp.default_url=/lab/tree/{quote(notebook)}",
    ]
    given = {option.partition("=")[0] for option in options}
    kept = [option for option in defaults if option.partition("=")[0] not in given]
    LabApp.launch_instance(argv=[*kept, *options])
