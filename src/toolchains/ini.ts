/** Python's INI dialect, in which an indented line continues the value above it. */
export function parseIni(text: string): Record<string, Record<string, string> | undefined> {
  const sections = text.split(/^(?=\[)/m).flatMap((section) => {
    const name = /^\[([^\]\n]+)\]/.exec(section)?.[1];
    const entries = section.replace(/^[ \t]*[#;].*/gm, '').matchAll(/^([\w-]+)[ \t]*[=:](.*(?:[\r\n]+[ \t].*)*)/gm);
    return name ? [[name, Object.fromEntries([...entries].map(([, key, value]) => [key, value]))]] : [];
  });
  return Object.fromEntries(sections);
}
