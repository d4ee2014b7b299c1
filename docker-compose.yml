# docker compose up                            one server, at http://localhost:8000
# docker compose --profile cluster up proxy    two servers behind Caddy; see docs/deployment.md

x-server: &server
  build: .
  init: true
  restart: unless-stopped
  volumes:
    - socket:/var/run/postgresql

x-settings: &settings
  KOZYR_DATABASE: postgresql://kozyr@/kozyr?host=/var/run/postgresql
  KOZYR_PUBLIC_URL: ${KOZYR_PUBLIC_URL:-}

x-cluster-server: &cluster-server
  <<: *server
  profiles: [cluster]
  networks: [inner]
  environment:
    <<: *settings
    KOZYR_REDIS: redis://redis
    # These servers publish no port, so only the proxy reaches them.
    KOZYR_TRUSTED_PROXIES: "*"
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }

services:
  kozyr:
    <<: *server
    environment: *settings
    ports:
      - ${KOZYR_PORT:-8000}:8000
    depends_on:
      postgres: { condition: service_healthy }

  # It is on no network and has no password to guess: the servers reach it through a socket file.
  postgres:
    image: postgres:17-bookworm
    restart: unless-stopped
    network_mode: none
    environment:
      POSTGRES_USER: kozyr
      POSTGRES_HOST_AUTH_METHOD: trust
    volumes:
      - database:/var/lib/postgresql/data
      - socket:/var/run/postgresql
    healthcheck:
      # Over TCP, because the image's first-time set-up answers on the socket before it is done.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, kozyr]
      interval: 5s
      retries: 20

  server-1: *cluster-server
  server-2: *cluster-server

  redis:
    image: redis:7-bookworm
    profiles: [cluster]
    restart: unless-stopped
    networks: [inner]
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

  proxy:
    image: caddy:2
    profiles: [cluster]
    restart: unless-stopped
    networks: [default, inner]
    # Caddy would take a slash at the end of the address for a path, and serve nothing else.
    command: [sh, -c, 'KOZYR_SITE=$${KOZYR_SITE%/} exec caddy run --config /etc/caddy/Caddyfile']
    environment:
      KOZYR_SITE: ${KOZYR_PUBLIC_URL:-:80}
      KOZYR_SERVERS: server-1:8000 server-2:8000
    ports:
      - 80:80
      - 443:443
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on:
      server-1: { condition: service_healthy }
      server-2: { condition: service_healthy }

networks:
  inner:
    internal: true

volumes:
  database:
  socket:
  certificates:
