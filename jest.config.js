export default {
  roots: ['<rootDir>/packages', '<rootDir>/tools', '<rootDir>/scenarios'],
  testMatch: ['**/*.test.ts'],
  testEnvironment: 'node',
  testTimeout: 120_000,
  extensionsToTreatAsEsm: ['.ts'],
  transform: {
    '\\.ts$': ['@swc/jest', { jsc: { parser: { syntax: 'typescript' }, target: 'es2023' } }],
  },
};
