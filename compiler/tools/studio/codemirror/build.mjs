// Makes codemirror.js and LICENSES.txt. In this folder: npm run bundle
// package.json pins every bundled package, so the same bytes come out each time.
import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const read = (path) => readFileSync(path, "utf8");
const pinned = JSON.parse(read("package.json")).dependencies;

const { metafile } = await build({
  entryPoints: ["exports.js"],
  outfile: "codemirror.js",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  metafile: true,
  banner: { js: "// CodeMirror 6, bundled by build.mjs. Its MIT licences are in LICENSES.txt." },
});

const folders = Object.keys(metafile.inputs).map((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0]);
const notices = [...new Set(folders.filter(Boolean))].sort().map((folder) => {
  const { name, version } = JSON.parse(read(`${folder}/package.json`));
  if (pinned[name] !== version) throw new Error(`Pin ${name} to ${version} in package.json.`);
  return `${name} ${version}\n\n${read(`${folder}/LICENSE`).trim()}\n`;
});
writeFileSync("LICENSES.txt", notices.join(`\n${"-".repeat(72)}\n\n`));
