// Holds scripts and styles to the oldest browsers that docs/browsers.md promises.
// tests/browser/too-new.* has a line for each check, and the lint fails if one goes unreported.

import css from "@eslint/css";
import tscompat from "@koddsson/eslint-plugin-tscompat";
import parser from "@typescript-eslint/parser";

const FLOOR = ["ios_saf 15.4", "safari 15.4", "chrome 109"];

// Everything in Baseline 2021 is older than the floor. These came later, but the floor has them.
const AT_THE_FLOOR = {
  functions: ["fit-content"],
  properties: ["accent-color", "contain", "outline", "paint-order", "rotate", "scale", "translate"],
  selectors: ["backdrop", "focus-visible", "has"],
  units: ["dvh"],
  values: { "align-self": ["start", "end"], "overflow-wrap": ["anywhere"] },
};

// The floor lacks these, and a page is only a little plainer without them.
const OPTIONAL = {
  properties: [
    "container",
    "container-type",
    "field-sizing",
    "forced-color-adjust",
    "print-color-adjust",
    "resize",
    "scrollbar-width",
    "text-wrap",
  ],
  values: { "align-content": ["safe", "start"], "break-after": ["avoid"] },
};

// What the two plugins do not look for, by its selector in the syntax tree.
const STYLES_TOO_NEW = {
  FeatureRange: "Range queries need iOS 16.4. Use min- and max-.",
  "Rule Rule, Rule Atrule": "Nesting needs iOS 17.2.",
  "Function Dimension[unit=/^(cq|r?lh$)/]": "This unit is too new. For cqw, use var(--cqw).",
  "Raw[value=/light-dark|color-mix|\\dcq/]": "This is too new, in a custom property as elsewhere.",
  "Nth > SelectorList": "`of` in :nth-child() needs Chrome 111.",
  "Function > Identifier[name=from]": "Relative colours need iOS 18.",
  "Declaration[property=content]:not(Declaration[property=content] + *) > Value > Operator":
    "Alternative text needs iOS 17.4. Put a plain `content` just before this one.",
};
const SCRIPTS_TOO_NEW = {
  StaticBlock: "Static blocks need iOS 16.4.",
  "Literal[regex.pattern=/\\(\\?<[=!]/]": "Lookbehind needs iOS 16.4.",
  "NewExpression[callee.name=FormData][arguments.length=2]": "A submitter needs iOS 16.4.",
  "MemberExpression[object.name=AbortSignal]": "Use an AbortController.",
  "MemberExpression[object.name=URL][property.name=/^(canParse|parse)$/]": "Use `new URL`.",
  "MemberExpression[property.name=checkVisibility]": "This needs iOS 17.4.",
};

const forbid = (syntax) => [
  "error",
  ...Object.entries(syntax).map(([selector, message]) => ({ selector, message })),
];

export default [
  {
    files: ["static/css/*.css", "tests/browser/too-new.css"],
    language: "css/css",
    plugins: { css },
    rules: {
      "css/use-baseline": [
        "error",
        {
          available: 2021,
          allowFunctions: AT_THE_FLOOR.functions,
          allowProperties: [...AT_THE_FLOOR.properties, ...OPTIONAL.properties],
          allowPropertyValues: { ...AT_THE_FLOOR.values, ...OPTIONAL.values },
          allowSelectors: AT_THE_FLOOR.selectors,
          allowUnits: AT_THE_FLOOR.units,
        },
      ],
      "no-restricted-syntax": forbid(STYLES_TOO_NEW),
    },
  },
  {
    // This plugin goes by types, so it knows a form's methods from an array's.
    files: ["static/js/**/*.js", "tests/browser/too-new.js"],
    ignores: ["static/js/old-browser.js"],
    languageOptions: { parser, parserOptions: { projectService: true } },
    plugins: { tscompat },
    rules: {
      "tscompat/tscompat": ["error", { browserslist: FLOOR }],
      "no-restricted-syntax": forbid(SCRIPTS_TOO_NEW),
    },
  },
  {
    // The browsers that this script is for cannot read anything newer.
    files: ["static/js/old-browser.js"],
    languageOptions: { ecmaVersion: 5, sourceType: "script" },
  },
];
