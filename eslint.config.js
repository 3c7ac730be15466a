import js from "@eslint/js";
import globals from "globals";

import floor from "./eslint.floor.js";

const asText = "Text goes in with textContent.";
const httpsOnly = "Browsers leave this out over plain HTTP, as on a LAN.";

export default [
  { ignores: [".venv/", "build/", "**/dist/"] },
  { files: ["**/*.js"], ...js.configs.recommended },
  { files: ["bundle.js"], languageOptions: { globals: globals.node } },
  {
    files: ["bench/*.js"],
    languageOptions: { sourceType: "commonjs", globals: globals.node },
    rules: { "no-unused-vars": ["error", { ignoreRestSiblings: true }] },
  },
  {
    files: ["static/js/**/*.js", "tests/browser/too-new.js"],
    languageOptions: {
      ecmaVersion: 2022,
      globals: {
        ...globals.browser,
        gettext: "readonly",
        ngettext: "readonly",
        get_format: "readonly",
      },
    },
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-restricted-properties": [
        "error",
        { property: "innerHTML", message: asText },
        { property: "outerHTML", message: asText },
        { property: "insertAdjacentHTML", message: asText },
        { object: "crypto", property: "randomUUID", message: httpsOnly },
      ],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  ...floor,
];
