import parser from '@typescript-eslint/parser';
import vitest from '@vitest/eslint-plugin';

export default [
  {
    files: ['**/*.{js,jsx,mjs,cjs,ts,tsx,mts,cts}'],
    languageOptions: { parser },
    plugins: { vitest },
    rules: vitest.configs.recommended.rules,
  },
];
