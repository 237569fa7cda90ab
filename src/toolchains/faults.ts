import type { RunFault } from '../model/results.js';

const SHOWN_LINES = 20;
const SHOWN_LINE_LENGTH = 400;

export function suiteFault(name: string, message: string): RunFault {
  return { name, message, file: null, line: null };
}

export function lastLines(output: string, count = SHOWN_LINES): string {
  const lines = output.split('\n').filter((line) => line.trim() !== '');
  return lines
    .slice(-count)
    .map((line) => line.slice(0, SHOWN_LINE_LENGTH))
    .join('\n');
}

export function takesNoArguments(command: string): { problem: string } {
  return { problem: `\`${command}\` runs whole, and cannot pass arguments to its runner. Leave them out.` };
}
