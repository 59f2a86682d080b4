# The image holds the same tarball that `npm pack` makes, and nothing of the build.
FROM node:22-bookworm-slim AS build
WORKDIR /source
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm pack --pack-destination /tmp \
 && npm install --global --prefix /opt/inlet --ignore-scripts /tmp/inlet-*.tgz

FROM node:22-bookworm-slim
COPY --from=build /opt/inlet /opt/inlet
ENV PATH=/opt/inlet/bin:$PATH \
    INLET_DATA_DIR=/data
RUN install -d -o node -g node -m 700 /data
USER node
WORKDIR /data
VOLUME /data
EXPOSE 4680
HEALTHCHECK --interval=15s --timeout=10s --start-period=60s \
  CMD ["node", "-e", "fetch('http://127.0.0.1:4680/api/health').then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["inlet"]
CMD ["start", "--host", "0.0.0.0", "--no-open"]
