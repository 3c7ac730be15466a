FROM python:3.11-slim AS build
RUN python -m venv /opt/triviasite
WORKDIR /source
# The dependencies come first, so that a change to the code does not install them again.
COPY requirements.txt constraints.txt ./
RUN /opt/triviasite/bin/pip install --no-cache-dir \
    --requirement requirements.txt --constraint constraints.txt
COPY . .
RUN /opt/triviasite/bin/pip install --no-cache-dir --no-deps .

FROM python:3.11-slim
# A new volume takes its owner from the folder that it covers.
RUN useradd --uid 10001 --no-create-home triviasite \
    && install --directory --owner triviasite --mode 700 /data /secrets
COPY --from=build /opt/triviasite /opt/triviasite
ENV PATH=/opt/triviasite/bin:$PATH PYTHONUNBUFFERED=1 TRIVIASITE_DATA_DIR=/data
USER 10001
EXPOSE 8000
CMD ["triviasite", "serve", "--bind", "0.0.0.0"]
