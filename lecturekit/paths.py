"""Where the course's own files are: inside the package in a wheel, beside it in a checkout."""

from pathlib import Path

PACKAGE = Path(__file__).parent
COURSE = PACKAGE / "course" if (PACKAGE / "course").is_dir() else PACKAGE.parent
NOTEBOOKS = COURSE / "notebooks"
DATASETS = COURSE / "datasets"

NOTEBOOK_METADATA: dict[str, object] = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
ORIGIN_VARIABLE = "LECTUREKIT_ORIGIN"  # in the kernels of `start`: where its pages are
