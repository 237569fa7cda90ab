import { UnreadableError } from '../model/errors.js';

/**
 * `narrow` gives a report with the project's own code alone, or nothing where there is none.
 * One that cannot be read is passed on, to end in a warning: the tests' results still hold.
 */
export function narrowed(reports: readonly string[], narrow: (report: string) => string | undefined): string[] {
  return reports.flatMap((report) => {
    try {
      return narrow(report) ?? [];
    } catch (error) {
      if (error instanceof UnreadableError) return report;
      throw error;
    }
  });
}
