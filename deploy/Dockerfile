# From the top of the checkout: docker build -f deploy/Dockerfile -t entity-timelines .
FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/timelines && /opt/timelines/bin/pip install --no-cache-dir /source

FROM python:3.11-slim
# LightGBM needs OpenMP.
RUN apt-get update \
    && apt-get install -y --no-install-recommends libgomp1 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home timelines \
    && install -d -m 700 -o timelines -g timelines /data
COPY --from=build /opt/timelines /opt/timelines
USER 10001
ENV PATH=/opt/timelines/bin:$PATH HOME=/home/timelines TIMELINES_HOME=/data TIMELINES_HOST=0.0.0.0
# Fetches the parser, the sentence encoder and the ranking model. The others come with the package.
RUN python -m timelines.parser_model
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["timelines"]
CMD ["run"]
