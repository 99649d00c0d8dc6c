import js from "@eslint/js";
import globals from "globals";

const markup = "Strings come from players and files: build elements with dom.js, which keeps them text.";

export default [
  { ignores: ["dist/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property, message: markup })),
      ],
    },
  },
  { files: ["bench/**", "**/testdata/**"], languageOptions: { globals: globals.node } },
];
