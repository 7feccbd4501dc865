// The files of a page that the server serves, each with a gzipped copy.

import { createHash } from "node:crypto";
import { gzipSync } from "node:zlib";
import { gzipAsync } from "@gfx/zopfli";
import { minify } from "terser";
import { source } from "./compile.mjs";

/**
 * Every file by its path, the page last: it must not appear before what it names.
 * `tight` spends seconds on a second minifier and a better gzip, for a page near its budget.
 */
export async function servedPage({ entry, page, script, styles, licences, tight }) {
  const files = new Map();
  const asset = (name, extension, text) => {
    const hash = createHash("sha256").update(text).digest("hex").slice(0, 12);
    const path = `assets/${name}-${hash}.${extension}`;
    files.set(path, text);
    return `/${path}`;
  };
  const options = { module: true, ecma: 2020, compress: { passes: 2 } };
  const code = tight ? (await minify(script, options)).code : script;
  const icon = asset("favicon", "svg", source("favicon.svg"));
  const tags = [
    `<script type="module" src="${asset(entry, "js", code)}"></script>`,
    `<link rel="stylesheet" href="${asset(entry, "css", styles)}">`,
    `<link rel="icon" type="image/svg+xml" href="${icon}">`,
  ];
  files.set("licenses.txt", licences);
  files.set(page, source("index.html").replace("<!-- assets -->", tags.join("\n    ")));
  const both = new Map();
  for (const [path, text] of files) {
    const packed = tight
      ? await gzipAsync(Buffer.from(text), { numiterations: 1 })
      : gzipSync(text, { level: 9 });
    both.set(`${path}.gz`, packed).set(path, text);
  }
  return both;
}
