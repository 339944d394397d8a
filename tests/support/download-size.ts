import { gzipSync } from "node:zlib";
import { build } from "esbuild";

/** The bytes of all that an entry exports, as an app in `folder` would bundle, minify and gzip it. */
export async function downloadSize(entry: string, folder: string): Promise<number> {
  const { outputFiles } = await build({
    stdin: { contents: `export * from "${entry}";`, resolveDir: folder },
    bundle: true,
    minify: true,
    format: "esm",
    write: false,
  });
  return gzipSync(Buffer.concat(outputFiles.map((file) => file.contents))).length;
}
