import os

# Libraries read these as they load, and every process that does our work, Dask's too, comes here first.
os.environ.update(
    ORT_DISABLE_TELEMETRY="1",
    HF_HUB_DISABLE_TELEMETRY="1",
    HF_HUB_DISABLE_XET="1",  # A plain download reports on the caller's thread, where it can be stopped.
)
