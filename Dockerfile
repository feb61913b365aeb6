# The core: `moneyspine serve`, and every other command but `dev`.
# This file has not been built into an image. docs/deployment.md says how far it has been tried.

FROM node:24-bookworm-slim AS build
WORKDIR /source
ENV CI=true
COPY . .
RUN npx --yes pnpm@12.30.1 install --frozen-lockfile --ignore-scripts \
  && node packages/cli/src/build.ts
# The optional packages are workerd's and its helpers' binaries, which only `dev` runs.
RUN rm -rf node_modules \
  && npx --yes pnpm@12.30.1 install --frozen-lockfile --ignore-scripts --prod --no-optional --filter moneyspine

FROM node:24-bookworm-slim
WORKDIR /app
COPY --from=build /source/node_modules node_modules
COPY --from=build /source/package.json /source/LICENSE ./
COPY --from=build /source/drizzle drizzle
COPY --from=build /source/packages/cli/bin packages/cli/bin
COPY --from=build /source/packages/cli/dist packages/cli/dist
# EDGE_HOST opens nothing until EDGE_PORT is set.
ENV NODE_ENV=production HOST=0.0.0.0 PORT=8781 EDGE_HOST=0.0.0.0
USER node
EXPOSE 8781
HEALTHCHECK CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/readyz`).then((answer) => process.exit(answer.ok ? 0 : 1))"]
ENTRYPOINT ["node", "/app/packages/cli/bin/moneyspine.js"]
CMD ["serve"]
