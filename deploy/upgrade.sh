#!/bin/sh
# Moves a Compose site to the version in this checkout. `up --build` alone would keep the old
# images and libraries, and leave Caddy running on its old Caddyfile.
set -eu
cd "$(dirname "$0")/.."

# The site stays up until everything is fetched and built, and also if that fails.
docker compose pull --ignore-buildable
docker compose build --pull --no-cache
docker compose down
docker compose up --detach
