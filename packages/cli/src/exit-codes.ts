export const exitCodes = {
  done: 0,
  /** A test, an expectation or a baseline failed. */
  failed: 1,
  badInput: 2,
  /** Nothing failed, but a verdict is still open at the sampling cap. */
  open: 3,
  environment: 4,
  interrupted: 130,
} as const;

export type ExitCode = (typeof exitCodes)[keyof typeof exitCodes];
