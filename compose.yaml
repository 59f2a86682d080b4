# The app, more workers and Postgres. docs/install.md says how to make the .env file that this needs.

x-inlet: &inlet
  build: .
  init: true
  restart: unless-stopped
  # Inlet takes up to 10 seconds to hand its runs on.
  stop_grace_period: 20s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  environment:
    DATABASE_URL: postgresql://inlet:${POSTGRES_PASSWORD:?make one with openssl rand -hex 24}@postgres:5432/inlet
    INLET_ENCRYPTION_KEY: ${INLET_ENCRYPTION_KEY:?make one with openssl rand -hex 32}
    INLET_PUBLIC_URL: ${INLET_PUBLIC_URL:-}
  volumes:
    - files:/data

services:
  app:
    <<: *inlet
    ports:
      - ${INLET_LISTEN:-127.0.0.1:4680}:4680
    depends_on:
      postgres: { condition: service_healthy }

  worker:
    <<: *inlet
    command: [worker]
    deploy:
      replicas: ${INLET_WORKERS:-1}
    healthcheck:
      # A worker has no port. Dividing by its count of recent heartbeats fails when there is none.
      test:
        - CMD-SHELL
        - >-
          inlet query "SELECT 1 / count(*) FROM _inlet_app.workers
          WHERE starts_with(name, '$$(hostname):') AND seen_at > now() - interval '30 seconds'"
      interval: 30s
      timeout: 15s
      start_period: 30s
    depends_on:
      app: { condition: service_healthy }

  postgres:
    image: postgres:17-bookworm
    user: postgres
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: inlet
      POSTGRES_DB: inlet
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?make one with openssl rand -hex 24}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which stays closed while the database is first being made.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=inlet]
      interval: 5s
      timeout: 5s
      start_period: 60s

volumes:
  files:
  postgres:
