# conda env create -f environment.yml && conda activate lecturekit && lecturekit start
# A test keeps this list in step with pyproject.toml.
name: lecturekit
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.13  # one version: Binder reads no range, and would start from an older Python
  - anywidget>=0.9.18
  - chardet>=7.4
  - formulaic>=1.2
  - ipykernel>=6.29
  - ipywidgets>=8.1.7
  - jupyterlab>=4.4
  - markdown-it-py>=3.0
  - matplotlib-base>=3.10
  - mdit-py-plugins>=0.4.2
  - numpy>=2.1
  - pandas>=2.3
  - python-calamine>=0.4
  - scipy>=1.16
  - statsmodels>=0.14.5
  - pip
  - pip:
      - --editable .
