# Kafka, PostgreSQL and each stage on one machine. docs/production.md says how to start it.
name: timelines

x-stage: &stage
  build: {context: .., dockerfile: deploy/Dockerfile}
  init: true
  restart: unless-stopped
  stop_grace_period: 1m
  volumes: [data:/data]
  environment:
    TIMELINES_DATABASE_URL: postgresql://timelines@postgres/timelines
    PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    TIMELINES_KAFKA_SERVERS: kafka:19092
    TIMELINES_TOKEN: ${TIMELINES_TOKEN:?choose a token for the dashboard}
    TIMELINES_CONTACT: ${TIMELINES_CONTACT:-}
    TIMELINES_PUBLIC_URL: ${TIMELINES_PUBLIC_URL:-}
    TIMELINES_LOG_FORMAT: json
  depends_on:
    kafka: {condition: service_healthy}
    postgres: {condition: service_healthy}

services:
  crawl:
    <<: *stage
    command: run --only crawl
  filter:
    <<: *stage
    command: run --only filter --workers 1
    deploy: {replicas: 2}
  summarize:
    <<: *stage
    command: run --only summarize --workers 1
    deploy: {replicas: 2}
  deliver:
    <<: *stage
    command: run --only deliver --workers 1
  web:
    <<: *stage
    command: run --only web
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as web; web.urlopen("http://127.0.0.1:8000/healthz")

  postgres:
    image: postgres:15
    restart: unless-stopped
    volumes: [postgres:/var/lib/postgresql/data]
    environment:
      POSTGRES_USER: timelines
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username timelines
      interval: 5s
      retries: 20

  kafka:
    image: apache/kafka:4.1.0
    restart: unless-stopped
    volumes: [kafka:/var/lib/kafka/data]
    # It asks for no password, so only this machine may reach it.
    ports: ["127.0.0.1:9092:9092"]
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_INTER_BROKER_LISTENER_NAME: INSIDE
      KAFKA_LISTENERS: INSIDE://:19092,OUTSIDE://:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: INSIDE://kafka:19092,OUTSIDE://localhost:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: INSIDE:PLAINTEXT,OUTSIDE:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
    healthcheck:
      test: [CMD, bash, -c, ": </dev/tcp/127.0.0.1/19092"]
      interval: 5s
      retries: 20

volumes:
  data:
  kafka:
  postgres:
