import js from "@eslint/js";
import globals from "globals";

const textStaysText = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
  property,
  message: "Text must never become markup: use `element` or the `svg` template.",
}));

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": ["error", ...textStaysText],
    },
  },
  { files: ["tests/**", "bench/**", "*/build.js"], languageOptions: { globals: globals.node } },
  // A starter is a plain script, and may leave a gap.
  { files: ["page/opponents/starters/*"], rules: { "no-unused-vars": "off" } },
];
