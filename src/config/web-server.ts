import { z } from 'zod';

/** Stands for a server's own port in its `command`, `url` and `env`. */
export const PORT = /\$\{PORT\}|\$PORT\b|%PORT%/g;

const value = z.union([z.string(), z.number().transform(String), z.boolean().transform(String)]);

/** These keys of Playwright's mean nothing here, and are taken so that its settings can be pasted in. */
const unused = ['name', 'reuseExistingServer', 'stdout', 'stderr', 'wait', 'gracefulShutdown', 'ignoreHTTPSErrors'];

const server = z.strictObject({
  install: z.string().optional(),
  build: z.string().optional(),
  command: z.string(),
  url: z
    .string()
    .refine(
      // With no port to change, both builds would have one address, and one would be compared with itself.
      (url) => /^https?:\/\//.test(url) && Boolean(URL.parse(url.replace(PORT, '1'))?.port),
      'give an address with a port, such as http://localhost:$PORT/',
    )
    .optional(),
  port: z.int().min(1).max(65_535).optional(),
  cwd: z.string().optional(),
  env: z.record(z.string(), value).optional(),
  timeout: z.int().min(1).optional(),
  ...(Object.fromEntries(unused.map((key) => [key, z.unknown().optional()])) as object),
});

/** How to install, build and start the app. Of several servers, the last is the one that is tested. */
export const webServerSchema = z.union([z.array(server).min(1), server.transform((one) => [one])]);

export type WebServer = z.output<typeof server>;
