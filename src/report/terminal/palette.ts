import type { Severity } from '../../model/findings.js';

export type Paint = (text: string) => string;

export type Palette = Record<Severity | 'bold' | 'dim' | 'good' | 'bad' | 'removed' | 'frame' | 'help', Paint>;

export function palette(color: boolean): Palette {
  const style = (codes: string): Paint => {
    return (text) => (color && text !== '' ? `\u001B[${codes}m${text}\u001B[0m` : text);
  };
  return {
    critical: style('1;91'),
    high: style('1;31'),
    medium: style('1;33'),
    low: style('1;36'),
    info: style('1;34'),
    bold: style('1'),
    dim: style('2'),
    good: style('32'),
    bad: style('1;31'),
    removed: style('31'),
    frame: style('1;94'),
    help: style('1;36'),
  };
}
