# From the repository's root: docker build -f deploy/Dockerfile -t holdfast .
FROM node:24-slim AS build
WORKDIR /src
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
# The package is the built app without its source. The lock file then fixes what is installed beside it.
RUN npm pack && mkdir /app && tar -xzf holdfast-chat-*.tgz -C /app --strip-components=1 && cp package-lock.json /app
WORKDIR /app
# The optional packages are compilers and the private Postgres, so this image needs DATABASE_URL.
# The binaries that read images and scans are optional packages too, and are copied back.
RUN npm ci --omit=dev --omit=optional --ignore-scripts \
  && cp -r /src/node_modules/@img /src/node_modules/@napi-rs node_modules/ \
  && find node_modules -type f \( -name '*.map' -o -name '*.d.ts' -o -name '*.d.mts' \) -delete

FROM node:24-slim
COPY --from=build /app /app
RUN ln -s /app/lib/cli/holdfast.mjs /usr/local/bin/holdfast
ENV HOST=0.0.0.0 PORT=3000
USER node
WORKDIR /home/node
EXPOSE 3000
HEALTHCHECK --start-period=60s CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/api/health`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
CMD ["holdfast", "start"]
