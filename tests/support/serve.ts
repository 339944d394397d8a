import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, posix } from "node:path";

const MEDIA_TYPES: Record<string, string> = {
  ".css": "text/css",
  ".csv": "text/csv",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".mjs": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export interface ServeOptions {
  /** The path that the folder appears under, such as "/some/where/". */
  base?: string;
  /** Sent with every file. */
  headers?: Record<string, string>;
}

type Trouble = "hangs" | "answers 503";

export interface Site {
  /** The folder's address, ending in a slash. */
  url: string;
  /** From now on, it is a host in trouble. */
  fail(how: Trouble): void;
  close(): Promise<void>;
}

/** Serves a folder on a free loopback port, as a plain static host would. */
export async function serve(folder: string, options: ServeOptions = {}): Promise<Site> {
  const base = posix.join("/", options.base ?? "", "/");
  let trouble: Trouble | undefined;
  const server = createServer(async (request, response) => {
    if (trouble === "hangs") return;
    if (trouble) return void response.writeHead(503).end("Try again later.");
    // Parsing resolves "..", so the path cannot leave the folder.
    const { pathname } = new URL(request.url ?? "/", "http://localhost");
    const name = pathname.slice(base.length) + (pathname.endsWith("/") ? "index.html" : "");
    const body =
      pathname.startsWith(base) && (await readFile(join(folder, name)).catch(() => undefined));
    if (!body) return void response.writeHead(404).end();
    const type = MEDIA_TYPES[extname(name)] ?? "application/octet-stream";
    response.writeHead(200, { "Content-Type": type, ...options.headers }).end(body);
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${base}`,
    fail(how) {
      trouble = how;
    },
    close: () =>
      new Promise((closed) => {
        server.close(() => closed());
        server.closeAllConnections();
      }),
  };
}
