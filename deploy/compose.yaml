# A whole site on one machine. docs/operating.md says how to start it.
name: qgplatform

x-service: &service
  restart: unless-stopped
  logging:
    driver: local

x-qgplatform: &qgplatform
  <<: *service
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  # As process 1, a worker would ignore the signals that it has no handler for.
  init: true
  cap_drop: [ALL]
  security_opt: [no-new-privileges:true]
  env_file: .env
  environment:
    DATABASE_URL: postgres://qgplatform:${POSTGRES_PASSWORD:?see env.example}@postgres:5432/qgplatform
    REDIS_URL: redis://redis:6379/0
    # Without these, each container would make keys of its own.
    QG_SECRET_KEY: ${QG_SECRET_KEY:?see env.example}
    QG_ENCRYPTION_KEY: ${QG_ENCRYPTION_KEY:?see env.example}
    # Only the proxy can reach the web server, whose port is not published.
    QG_TRUSTED_PROXY: "*"
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_healthy}

services:
  proxy:
    <<: *service
    image: caddy:2.11
    ports: ["80:80", "443:443"]
    environment:
      QG_BASE_URL: ${QG_BASE_URL:?see env.example}
      QG_METRICS_TOKEN: ${QG_METRICS_TOKEN:?see env.example}
      TLS: ${TLS:?see env.example}
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - ./certs:/certs:ro
      - proxy:/data

  web:
    <<: *qgplatform
    command: [web, --host, 0.0.0.0, --port, "8000"]
    volumes: [files:/data/files]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/readyz')"]
      start_period: 1m

  models:
    <<: *qgplatform
    command: [worker, models]
    volumes: [models:/models]
    # The model takes every core, and its niceness does not reach other containers. They have 1024.
    cpu_shares: 128

  imports:
    <<: *qgplatform
    command: [worker, imports]
    volumes: [files:/data/files]

  lms:
    <<: *qgplatform
    command: [worker, lms]

  migrate:
    <<: *qgplatform
    command: [migrate, --no-input]
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}

  postgres:
    <<: *service
    image: postgres:15
    shm_size: 256m
    environment:
      POSTGRES_USER: qgplatform
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?see env.example}
    volumes: [database:/var/lib/postgresql/data]
    healthcheck:
      # Over TCP, since the image's first set-up runs a server that has only a socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, qgplatform]
      interval: 5s
      start_period: 1m

  redis:
    <<: *service
    image: redis:7.2
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  database:
  files:
  models:
  proxy:
