FROM python:3.13-slim AS build
WORKDIR /src
COPY . .
# The build fetches a Node for the web pages, and none of it reaches the final image.
RUN pip wheel --no-cache-dir --no-deps --wheel-dir /wheels . \
 && python -m venv /opt/rolloff \
 && /opt/rolloff/bin/pip install --no-cache-dir /wheels/*.whl

FROM python:3.13-slim
# A new volume takes its owner from the folder that it covers.
RUN useradd --uid 10001 --user-group --no-create-home rolloff \
 && install -d -o rolloff -g rolloff -m 700 /data
COPY --from=build /opt/rolloff /opt/rolloff
ENV PATH=/opt/rolloff/bin:$PATH ROLLOFF_HOME=/data PYTHONUNBUFFERED=1
USER 10001:10001
VOLUME /data
EXPOSE 7655
CMD ["rolloff", "serve", "--host", "0.0.0.0", "--port", "7655"]
