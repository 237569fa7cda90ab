/** A timer that is set for longer fires at once. */
export const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Stops waiting after so many seconds. The work goes on. */
export function within<Result>(seconds: number, work: Promise<Result>): Promise<Result | 'timeout'> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<'timeout'>((resolve) => {
    timer = setTimeout(resolve, Math.min(seconds * 1000, LONGEST_TIMER_MS), 'timeout');
  });
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}
