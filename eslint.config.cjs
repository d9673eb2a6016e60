// scripts/lint installs these two where NODE_PATH finds them.
const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  { files: ["**/*.js"], ...js.configs.recommended, languageOptions: { globals: globals.browser } },
  { files: ["**/typeset.js"], languageOptions: { sourceType: "script" } },
];
