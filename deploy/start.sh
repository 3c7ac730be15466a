#!/bin/sh
# Starts Caddy. It takes only the host from the public URL: to Caddy, a port there would be one
# to listen on, and a final slash the only path to serve.
set -eu

PUBLIC_URL=$(printf %s "${TRIVIASITE_PUBLIC_URL:-}" | tr -d ' ' | tr '[:upper:]' '[:lower:]' | sed 's,/*$,,')
case $PUBLIC_URL in
https://*)
    SCHEME=https
    SITE_ADDRESS=$(printf %s "$PUBLIC_URL" | sed -E 's,:[0-9]+$,,')
    CERTIFIED_NAME=$(printf %s "${SITE_ADDRESS#https://}" | tr -d '[]')
    ;;
*) SCHEME=http SITE_ADDRESS=http:// CERTIFIED_NAME=localhost ;;
esac

export PUBLIC_URL SCHEME SITE_ADDRESS CERTIFIED_NAME
exec caddy run --config "$(dirname "$0")/Caddyfile" --adapter caddyfile
