import js from "@eslint/js";
import globals from "globals";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe", "srcdoc"];

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
      "max-len": ["error", 120],
      "no-restricted-properties": ["error", ...markup.map((property) => ({ property, message: "Text stays text." }))],
    },
  },
  { files: ["tests/browser/*.js"], languageOptions: { globals: globals.node } },
];
