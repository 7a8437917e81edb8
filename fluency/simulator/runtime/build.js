// Bundles the runtime into ../bundle, with the licence of every package that went into it.
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const OUT = "../bundle";
const COMPILER = "node_modules/glass-easel-template-compiler";
const WEUI = "node_modules/weui-miniprogram";
const TYPINGS = "node_modules/miniprogram-api-typings";

const read = (path) => readFileSync(path, "utf8");

/** Lists every call that WeChat documents, so that one which we lack can be told from one that does not exist. */
function documentedCalls() {
  const typings = read(`${TYPINGS}/types/wx/lib.wx.api.d.ts`).replace(/\/\*[\s\S]*?\*\//g, "");
  const members = typings.split("interface Wx {")[1].split("\n    }")[0];
  return [...new Set([...members.matchAll(/^\s{8}(\w+)[<(]/gm)].map((match) => match[1]))];
}

/** The template compiler is built for Node. In the browser it is handed its WebAssembly by the host. */
const compilerForBrowser = {
  name: "compiler-for-browser",
  setup(bundler) {
    bundler.onLoad({ filter: /glass_easel_template_compiler\.js$/ }, ({ path }) => ({
      contents: read(path)
        .replace("require(`util`)", "globalThis")
        .replace(/const path = require.*\nconst bytes = .*/, "const bytes = globalThis.templateCompilerBytes;"),
    }));
  },
};

function licences(folders) {
  return [...new Set(folders)].sort().map((folder) => {
    const { name, version, license } = JSON.parse(read(`${folder}/package.json`));
    const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
    return `${name} ${version} (${license})\n\n${file ? read(`${folder}/${file}`) : ""}`;
  });
}

async function bundle() {
  if (existsSync(OUT)) rmSync(OUT, { recursive: true });
  const { metafile } = await build({
    entryPoints: {
      host: "src/host/main.ts",
      app: "src/app/main.ts",
      skills: "src/skills/main.ts",
      less: "src/host/less.ts",
      sass: "src/host/sass.ts",
    },
    outdir: OUT,
    bundle: true,
    minifyWhitespace: true,
    minifySyntax: true,
    metafile: true,
    loader: { ".css": "text" },
    // Sass asks for these only when it runs in Node.
    external: ["fs", "module", "node:*", "stream", "url", "util"],
    define: { DOCUMENTED_CALLS: JSON.stringify(documentedCalls()) },
    plugins: [compilerForBrowser],
    logLevel: "error",
  });
  cpSync(`${COMPILER}/glass_easel_template_compiler_bg.wasm`, `${OUT}/templates.wasm`);
  cpSync(`${WEUI}/miniprogram_dist`, `${OUT}/libraries/weui-miniprogram`, { recursive: true });
  const bundled = Object.keys(metafile.inputs).flatMap(
    (path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
  );
  writeFileSync(`${OUT}/LICENSES.txt`, licences([...bundled, WEUI, TYPINGS]).join(`\n${"-".repeat(80)}\n`));
}

if (process.argv.includes("--tests")) {
  await build({ entryPoints: ["tests/*.test.ts"], outdir: "build", bundle: true, platform: "node", format: "esm" });
} else {
  await bundle();
}
