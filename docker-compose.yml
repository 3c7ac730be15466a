# `docker compose up` is the whole set-up. Settings go in .env; docs/operating.md lists them.
# Write each as NAME='value': outside single quotes, Compose reads a $ as the start of a variable.
name: triviasite

x-site: &site
  build: .
  env_file:
    - path: .env
      required: false
  environment:
    DATABASE_URL: postgresql://triviasite@postgres:5432/triviasite
    PGPASSFILE: /secrets/pgpass
    REDIS_URL: redis://redis:6379/0
    TRIVIASITE_DATA_DIR: /data
    TRIVIASITE_PUBLIC_URL: ${TRIVIASITE_PUBLIC_URL:-}
    TRIVIASITE_TRUSTED_PROXIES: "1"
  volumes:
    - data:/data
    - secrets:/secrets:ro
  networks: [front, storage]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging: &rotated
    driver: local

x-serving: &serving
  <<: *site
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_healthy }
  restart: unless-stopped
  # Longer than the 12 s that a process allows itself to drain.
  stop_grace_period: 15s

x-often: &often
  interval: 5s
  timeout: 5s
  retries: 5
  start_period: 60s

services:
  secrets:
    <<: *site
    command: [triviasite, make_secrets, /secrets]
    volumes:
      - data:/data
      - secrets:/secrets

  postgres:
    image: postgres:17-alpine
    # A web process or a worker holds up to 30 connections.
    command: [postgres, -c, max_connections=300]
    # Parallel queries and vacuums share memory through /dev/shm, where Docker allows only 64 MB.
    shm_size: 256mb
    environment:
      POSTGRES_USER: triviasite
      POSTGRES_PASSWORD_FILE: /secrets/postgres_password
    volumes:
      - postgres:/var/lib/postgresql/data
      - secrets:/secrets:ro
    networks: [storage]
    depends_on:
      secrets: { condition: service_completed_successfully }
    healthcheck:
      <<: *often
      # Over TCP, because the image's first run has a temporary server on the Unix socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --port=5432, --username=triviasite]
    restart: unless-stopped
    logging: *rotated

  redis:
    image: redis:7-alpine
    # It carries only hints and counts, so it saves nothing. Only the site shares its network.
    command: [redis-server, --port, "6379", --save, "", --protected-mode, "no"]
    networks: [storage]
    healthcheck:
      <<: *often
      test: [CMD, redis-cli, -p, "6379", ping]
    restart: unless-stopped
    logging: *rotated

  migrate:
    <<: *site
    command: [triviasite, migrate, --no-input]
    depends_on:
      postgres: { condition: service_healthy }

  web:
    <<: *serving
    command: [triviasite, serve, --bind, 0.0.0.0, --port, "8000", --no-worker]
    deploy:
      replicas: ${TRIVIASITE_WEB_PROCESSES:-2}
    healthcheck:
      <<: *often
      test:
        - CMD
        - python
        - -c
        - |
          from http.client import HTTPConnection
          site = HTTPConnection("127.0.0.1", 8000)
          site.request("GET", "/healthz")
          raise SystemExit(site.getresponse().status != 200)

  worker:
    <<: *serving
    command: [triviasite, run_worker]
    healthcheck:
      test: [CMD, triviasite, check_worker]
      interval: 60s
      timeout: 20s

  caddy:
    image: caddy:2-alpine
    command: [sh, /etc/caddy/start.sh]
    environment:
      TRIVIASITE_PUBLIC_URL: ${TRIVIASITE_PUBLIC_URL:-}
    ports:
      - ${TRIVIASITE_HTTP_PORT:-80}:80
      - ${TRIVIASITE_HTTPS_PORT:-443}:443
    volumes:
      - ./deploy:/etc/caddy:ro
      - certificates:/data
    networks: [edge, front]
    depends_on:
      web: { condition: service_healthy }
    healthcheck:
      <<: *often
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:2020"]
    restart: unless-stopped
    logging: *rotated

networks:
  # Visitors arrive here. Without IPv6, Docker would relay all who use it from one address, and they
  # would share one rate limit. Only Caddy joins it, because the web processes listen on IPv4 alone.
  edge:
    enable_ipv6: ${TRIVIASITE_IPV6:-true}
    # Docker Engine before 27 does not choose an IPv6 subnet by itself.
    ipam:
      config:
        - subnet: fd7c:41e9:b305::/64
  front:
  storage:
    internal: true

volumes:
  certificates:
  data:
  postgres:
  secrets:
