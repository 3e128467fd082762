import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";

export default defineConfig(
  globalIgnores(["dist", "target"]),
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["web/js/**", "npm/**", "docs/**", "tests/browser/**", "tests/package/**"], languageOptions: { globals: globals.browser } },
  { ignores: ["web/js/**", "docs/**"], languageOptions: { globals: globals.node } },
);
