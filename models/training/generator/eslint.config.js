import js from "@eslint/js";

const BROWSER = ["document", "Image", "innerHeight", "innerWidth", "requestAnimationFrame", "window"];
const LOADED_BY_STAGE_HTML = ["TDesign", "vant", "Vue"];

export default [
  js.configs.recommended,
  {
    languageOptions: {
      globals: Object.fromEntries([...BROWSER, ...LOADED_BY_STAGE_HTML].map((name) => [name, "readonly"])),
    },
    rules: { "max-len": ["error", 120], "one-var": ["error", "never"], "prefer-const": "error" },
  },
];
