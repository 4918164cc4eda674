# Zero to JupyterHub for a class of 300. Your image, address and sign-in go in a second file, which
# docs/hub.md shows. Without that one, nobody can sign in.

hub:
  activeServerLimit: 320
  concurrentSpawnLimit: 100 # the others wait their turn when a whole room starts at once
  config:
    JupyterHub:
      authenticator_class: generic-oauth # the chart's default lets in anyone, under any name
    GenericOAuthenticator:
      allow_all: false
      allow_existing_users: false # to take a name off the list shuts that student out
    Spawner:
      # Each open lesson holds a kernel's memory. End those that have been idle for an hour.
      args:
        - --MappingKernelManager.cull_idle_timeout=3600
        - --MappingKernelManager.cull_connected=True

proxy:
  https:
    enabled: true
    type: letsencrypt

singleuser:
  cmd: [python, -P, -m, lecturekit.hub]
  extraEnv:
    OPENBLAS_NUM_THREADS: "1"
  memory:
    guarantee: 512M # one running lesson takes about 400 MB
    limit: 2G
  cpu:
    guarantee: 0.05
    limit: 1
  storage:
    type: dynamic # a disk for each student, which outlasts their server
    capacity: 1Gi
    homeMountPath: /home/jovyan

cull:
  enabled: true
  timeout: 3600
  every: 300
  users: false # to cull a user would delete their disk
