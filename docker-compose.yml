services:
  rolloff:
    build: .
    command: [rolloff, serve, --host, 0.0.0.0, --port, "7655", --redis, "redis://redis:6379"]
    environment:
      ROLLOFF_HOME: /data
      # When empty, a key is generated and kept in ROLLOFF_HOME.
      ROLLOFF_HOST_KEY: ${ROLLOFF_HOST_KEY:-}
    ports:
      # ROLLOFF_BIND=0.0.0.0 lets other machines in.
      - "${ROLLOFF_BIND:-127.0.0.1}:${ROLLOFF_PORT:-7655}:7655"
    volumes:
      - rolloff-home:/data
    depends_on:
      redis:
        condition: service_healthy
    healthcheck:
      # Not urllib, which would send this through any proxy that Docker is set up with.
      test:
        - CMD
        - python
        - -c
        - |
          import http.client, sys
          server = http.client.HTTPConnection("127.0.0.1", 7655, timeout=3)
          server.request("GET", "/healthz")
          sys.exit(server.getresponse().status != 200)
      interval: 5s
      timeout: 5s
      retries: 5
      start_period: 15s
    init: true
    restart: unless-stopped

  redis:
    image: redis:7.2-alpine
    # It has no password, so its port is never published.
    command:
      [redis-server, --port, "6379", --appendonly, "yes", --appendfsync, always,
       --maxmemory-policy, noeviction]
    volumes:
      - redis-data:/data
    healthcheck:
      # redis-cli exits with 0 on an error reply, such as the one given while loading.
      test: [CMD-SHELL, "redis-cli -h 127.0.0.1 -p 6379 ping | grep -q PONG"]
      interval: 2s
      timeout: 3s
      retries: 5
      start_period: 60s
    restart: unless-stopped

volumes:
  rolloff-home:
  redis-data:
