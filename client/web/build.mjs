// Bundles the pages for the server. Usage: node build.mjs [output folder]

import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { extname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipAsync } from "@gfx/zopfli";
import { build } from "esbuild";
import { minify } from "terser";

const BUDGET = 120_000;
const here = fileURLToPath(new URL(".", import.meta.url));
const out = resolve(process.argv[2] ?? join(here, "../../server/rolloff_server/web"));

function compile() {
  return build({
    absWorkingDir: here,
    entryPoints: ["src/main.tsx"],
    outdir: "assets",
    bundle: true,
    minify: true,
    format: "esm",
    charset: "utf8",
    // OBS 28 to 30 embed Chromium 103.
    target: ["chrome103", "safari16", "firefox115"],
    legalComments: "none",
    banner: { js: "/*! Third-party licences: /licenses.txt */" },
    preserveSymlinks: true,
    metafile: true,
    write: false,
  });
}

/** The licence of each package that has code in the bundle. */
function notices(inputs) {
  const folders = inputs.flatMap(
    (path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
  );
  return [...new Set(folders)]
    .sort()
    .map((folder) => {
      const read = (file) => readFileSync(join(here, folder, file), "utf8");
      const { name, version } = JSON.parse(read("package.json"));
      const licence = readdirSync(join(here, folder)).find((file) => /^licen[cs]e/i.test(file));
      if (!licence) throw new Error(`${name} has no licence file to pass on.`);
      return `${name} ${version}\n\n${read(licence).trim()}\n`;
    })
    .join(`\n${"-".repeat(72)}\n\n`);
}

/** Every file by its path, the page last: it must not appear before what it names. */
function assemble({ outputFiles, metafile }) {
  const files = new Map();
  const asset = (name, extension, bytes) => {
    const hash = createHash("sha256").update(bytes).digest("hex").slice(0, 12);
    const path = `assets/${name}-${hash}${extension}`;
    files.set(path, bytes);
    return `/${path}`;
  };
  const icon = asset("favicon", ".svg", readFileSync(join(here, "src/favicon.svg")));
  const tags = outputFiles.map(({ path, contents }) => {
    const url = asset("main", extname(path), contents);
    return url.endsWith(".css")
      ? `<link rel="stylesheet" href="${url}">`
      : `<script type="module" src="${url}"></script>`;
  });
  tags.push(`<link rel="icon" type="image/svg+xml" href="${icon}">`);
  const page = readFileSync(join(here, "src/index.html"), "utf8");
  files.set("licenses.txt", notices(Object.keys(metafile.inputs)));
  files.set("index.html", page.replace("<!-- assets -->", tags.join("\n    ")));
  return files;
}

/** A server may be reading the folder, so each file appears whole. */
function publish(files) {
  mkdirSync(join(out, "assets"), { recursive: true });
  for (const [path, bytes] of files) {
    const draft = join(out, `.draft-${process.pid}`);
    writeFileSync(draft, bytes);
    renameSync(draft, join(out, path));
  }
  for (const name of readdirSync(join(out, "assets"))) {
    const stale = /-[0-9a-f]{12}\./.test(name) && !files.has(`assets/${name}`);
    if (stale) rmSync(join(out, "assets", name), { force: true });
  }
}

// esbuild has already printed what is wrong.
const compiled = await compile().catch((error) => {
  if (!error.errors?.length) throw error;
  process.exit(1);
});
// A second minifier saves what the budget needs.
for (const file of compiled.outputFiles.filter(({ path }) => path.endsWith(".js"))) {
  const { code } = await minify(file.text, { module: true, ecma: 2020, compress: { passes: 2 } });
  file.contents = Buffer.from(code);
}
const files = new Map();
let total = 0;
for (const [path, bytes] of assemble(compiled)) {
  const packed = await gzipAsync(Buffer.from(bytes), { numiterations: 1 });
  files.set(`${path}.gz`, packed).set(path, bytes);
  total += packed.length;
}
const size = `${(total / 1000).toFixed(1)} KB gzipped`;
if (total > BUDGET) {
  console.error(`The pages come to ${size}, and the limit is ${BUDGET / 1000} KB.`);
  process.exit(1);
}
publish(files);
console.log(`Built the pages: ${size}.`);
