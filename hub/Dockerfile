# A student's server, for Zero to JupyterHub. docs/hub.md has the command that builds it.
FROM python:3.13-slim

RUN apt-get update \
    && apt-get install --yes --no-install-recommends tini \
    && rm -rf /var/lib/apt/lists/*

# Only these folders, since a student can read the whole image: assignments/ holds the keys.
COPY .gitignore LICENSE.md README.md pyproject.toml /tmp/source/
COPY datasets /tmp/source/datasets
COPY lecturekit /tmp/source/lecturekit
COPY notebooks /tmp/source/notebooks

ARG JUPYTERHUB
RUN pip install --no-cache-dir /tmp/source "jupyterhub==${JUPYTERHUB:?give the appVersion of the chart}" \
    && rm -rf /tmp/source

# The chart runs a server as this user, and mounts the student's disk as its home.
RUN useradd --create-home --uid 1000 --gid 100 jovyan
USER 1000
WORKDIR /home/jovyan
ENTRYPOINT ["tini", "--"]
