import { readFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { isFileLoadingAllowed, normalizePath, type Plugin } from "vite";

/** Outside `public/`, Vite takes Tiled's .tsx tilesets for TypeScript. The browser tests need them as they are. */
export const serveTilesets: Plugin = {
  name: "serve-tilesets",
  configureServer({ middlewares, config }) {
    middlewares.use(({ url = "" }, response, next) => {
      if (!url.endsWith(".tsx")) return next();
      const path = decodeURIComponent(url);
      const file = normalizePath(path.startsWith("/@fs/") ? resolve("/", path.slice(5)) : join(config.root, path));
      if (!isFileLoadingAllowed(config, file)) return next();
      readFile(file).then(
        (content) => response.end(content),
        () => next(),
      );
    });
  },
};
