# Build from the repository's root: docker build -f examples/kubernetes/Dockerfile -t mcpstore:0.1.0 .
FROM node:24-slim AS build
WORKDIR /src
COPY . .
RUN npm pack

FROM node:24-slim
# As process 1, tini collects the children that stdio servers leave behind.
RUN apt-get update && apt-get install -y --no-install-recommends tini && rm -rf /var/lib/apt/lists/*
WORKDIR /app
COPY --from=build /src/mcpstore-*.tgz ./
# Install your stdio servers here too, so that a new pod downloads nothing.
RUN npm install --omit=dev ./mcpstore-*.tgz pg && npm cache clean --force
ENV PATH=/app/node_modules/.bin:$PATH
USER 1000:1000
EXPOSE 18200
ENTRYPOINT ["tini", "--", "mcpstore"]
