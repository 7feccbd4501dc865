// One entry point's script and styles, and the licences of the packages in them.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

export const web = fileURLToPath(new URL("..", import.meta.url));

export function source(name) {
  return readFileSync(join(web, "src", name), "utf8");
}

/** `licences` says where a reader of the script finds them. */
export async function compile(entry, licences) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: web,
    entryPoints: [`src/${entry}.tsx`],
    outdir: "assets",
    bundle: true,
    minify: true,
    format: "esm",
    charset: "utf8",
    // OBS 28 to 30 embed Chromium 103.
    target: ["chrome103", "safari16", "firefox115"],
    legalComments: "none",
    banner: { js: `/*! Third-party licences: ${licences} */` },
    preserveSymlinks: true,
    metafile: true,
    write: false,
  });
  const output = (ending) => outputFiles.find(({ path }) => path.endsWith(ending))?.text ?? "";
  return { script: output(".js"), styles: output(".css"), inputs: Object.keys(metafile.inputs) };
}

/** The licence of each package that has code among `inputs`. */
export function notices(inputs) {
  const folders = inputs.flatMap(
    (path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
  );
  return [...new Set(folders)]
    .sort()
    .map((folder) => {
      const read = (file) => readFileSync(join(web, folder, file), "utf8");
      const { name, version } = JSON.parse(read("package.json"));
      const licence = readdirSync(join(web, folder)).find((file) => /^licen[cs]e/i.test(file));
      if (!licence) throw new Error(`${name} has no licence file to pass on.`);
      return `${name} ${version}\n\n${read(licence).trim()}\n`;
    })
    .join(`\n${"-".repeat(72)}\n\n`);
}
