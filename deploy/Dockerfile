# One image for the web server and every worker. Build it from the checkout's root.
FROM python:3.11-slim-bookworm

ENV PIP_NO_CACHE_DIR=1 PIP_ROOT_USER_ACTION=ignore PYTHONUNBUFFERED=1

# PyPI's torch brings gigabytes of CUDA libraries, which only compose.gpu.yaml asks for.
ARG TORCH_INDEX=https://download.pytorch.org/whl/cpu
COPY requirements.txt /tmp/
RUN pip install --no-deps --index-url "$TORCH_INDEX" "$(grep -o '^torch==[0-9.]*' /tmp/requirements.txt)" \
    && pip install --requirement /tmp/requirements.txt

RUN --mount=target=/source,rw pip install --no-deps /source

# A new volume takes the owner of the folder that it is mounted on.
RUN useradd --uid 10001 --create-home qgplatform \
    && install --directory --owner qgplatform --mode 700 /data /data/files /models
USER qgplatform
ENV QG_DATA_DIR=/data HF_HOME=/models

EXPOSE 8000
ENTRYPOINT ["qgplatform"]
CMD ["--help"]
