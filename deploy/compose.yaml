# Settings go in .env beside this file: see docs/deploy.md.
name: holdfast

services:
  app:
    build: { context: .., dockerfile: deploy/Dockerfile }
    env_file: .env
    environment:
      DATABASE_URL: postgresql://holdfast@postgres/holdfast
      # Apart from the address, the password needs no percent-encoding.
      PGPASSWORD: ${POSTGRES_PASSWORD:?Put a long random one in deploy/.env}
      # A proxy on the host reaches the container from Docker's own network.
      HOLDFAST_TRUSTED_PROXIES: ${HOLDFAST_TRUSTED_PROXIES:-172.16.0.0/12,192.168.0.0/16}
    ports: ["127.0.0.1:3000:3000"]
    # The name of the host, for a model server that runs on it.
    extra_hosts: ["host.docker.internal:host-gateway"]
    volumes:
      - /var/backups/holdfast:/backups
      # - ./holdfast.yaml:/home/node/holdfast.yaml:ro
    depends_on:
      postgres: { condition: service_healthy }
    init: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    # Longer than HOLDFAST_DRAIN_SECONDS, in which live answers may finish.
    stop_grace_period: 40s
    restart: unless-stopped

  postgres:
    image: postgres:18
    environment:
      POSTGRES_USER: holdfast
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put a long random one in deploy/.env}
    volumes: ["postgres:/var/lib/postgresql"]
    shm_size: 256mb
    healthcheck:
      # Over TCP, because the image's first start runs a temporary server on the socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=holdfast]
      interval: 5s
      start_period: 60s
    restart: unless-stopped

volumes:
  postgres:
