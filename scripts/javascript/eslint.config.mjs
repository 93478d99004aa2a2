import js from "@eslint/js";

export default [
  js.configs.recommended,
  {
    linterOptions: {reportUnusedDisableDirectives: "error"},
    rules: {
      // A page's scripts share one scope, and only tsc sees them all.
      "no-undef": "off",
      "no-unused-vars": ["error", {vars: "local"}],
      "eqeqeq": ["error", "always", {null: "ignore"}],
      "no-var": "error",
      "prefer-const": "error",
      "no-eval": "error",
      "no-new-func": "error",
      "no-restricted-properties": ["error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => (
          {property, message: "Build elements, so that users' text stays text."}))],
    },
  },
  {files: ["**/*.js"], languageOptions: {sourceType: "script"}},
];
