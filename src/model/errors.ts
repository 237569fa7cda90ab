/** A usage, configuration or input error. Its message names the cause and the remedy. */
export class InputError extends Error {
  override readonly name = 'InputError';
}

/** One file cannot be analysed, and the work goes on without it. The message is the reason. */
export class UnreadableError extends Error {
  override readonly name = 'UnreadableError';
}
