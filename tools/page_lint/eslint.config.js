import js from "@eslint/js";

// tsc knows the browser's globals, and finds any other undefined name.
export default [js.configs.recommended, { rules: { "no-undef": "off", eqeqeq: "error" } }];
