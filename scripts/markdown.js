const row = (cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;

export const table = (head, rows) => [row(head), `|${'---|'.repeat(head.length)}`, ...rows.map(row)].join('\n');

export const generatedPage = (source, blocks) =>
  `${[`<!-- Generated from ${source} by \`npm run docs\`. -->`, ...blocks].join('\n\n')}\n`;
