/** The date and the ticket in a skip's message. Each is empty where the message does not settle it. */

const MONTHS = 'january february march april may june july august september october november december'.split(' ');
const NAME = `(?<name>${MONTHS.map((month) => `${month}|${month.slice(0, 3)}`).join('|')}|sept)\\.?`;
const YEAR = String.raw`(?<year>(?:19|20)\d\d)`;
const DAY = String.raw`(?<day>\d\d?)(?:st|nd|rd|th)?`;

/** Fuller spellings come first, so that a bad day is not taken for a bare month. */
const SPELLINGS = [
  String.raw`${YEAR}(?<mark>[-/._])(?<month>\d\d?)\k<mark>(?<day>\d\d?)(?:T[\d:.]+Z?)?`,
  String.raw`(?<first>\d\d?)(?<mark>[-/.])(?<second>\d\d?)\k<mark>${YEAR}`,
  String.raw`(?<first>\d\d?)(?<mark>/)(?<second>\d\d?)/(?<year>\d\d)`,
  String.raw`${NAME}[ -]${DAY}(?:, ?|[ -])${YEAR}`,
  String.raw`${DAY}(?: of |[ -])${NAME}(?:, ?|[ -])${YEAR}`,
  String.raw`${YEAR}[ -]${NAME}[ -]${DAY}`,
  String.raw`${YEAR}[-/](?<month>\d\d)`,
  String.raw`(?<month>\d\d?)/${YEAR}`,
  String.raw`${NAME}(?:, ?| of |[ -])${YEAR}`,
  // No part of a longer number, a version, a path or a ticket.
].map((spelling) => new RegExp(String.raw`(?<![a-z\d#]|\d[./]|[a-z]/)${spelling}(?![a-z\d]|[-/.]\d)`, 'gi'));

const TICKET = /(?<![A-Za-z\d])([A-Z]{2,})-(\d+)(?![\dA-Za-z]|\.\d)/g;
const URL = /\bhttps?:\/\/\S+/g;
/** Standards, whatever their number. */
const STANDARD =
  /^(?:UTF|UCS|ISO|IEC|IEEE|SHA|AES|CRC|RFC|CVE|CWE|ECMA|WCAG|TLS|GMT|UTC|COVID|ASCII|FIPS|BCP|LATIN|WINDOWS)$/;
/** Names that a project's key may have too, with the numbers that make them something else. */
const NAMED_THING =
  /^(?:MD-5|BASE-(?:32|64)|RSA-(?:1024|2048|4096)|HTTP-(?:[123]|[1-5]\d\d)|HTML-5|CSS-3|IE-(?:[6-9]|1[01])|ES-(?:[56]|20[12]\d)|CP-125\d|OAUTH-[12]|SSL-[23]|IPV-[46])$/;

export function ticketIn(message: string): string {
  for (const { 0: whole, 1: key = '', 2: number = '', index } of message.matchAll(TICKET)) {
    const isMonth = monthNamed(key) > 0 && /^(?:19|20)\d\d$/.test(number);
    const startsADate = /^(?:19|20)\d\d-\d\d-\d\d/.test(message.slice(index + key.length + 1));
    if (!STANDARD.test(key) && !NAMED_THING.test(whole) && !isMonth && !startsADate) return whole;
  }
  return '';
}

function monthNamed(name: string): number {
  const word = name.toLowerCase();
  return (
    MONTHS.findIndex(
      (month) => month === word || month.slice(0, 3) === word || (word === 'sept' && month === 'september'),
    ) + 1
  );
}

/** The first date in the message, as ISO. */
export function dateIn(message: string): string {
  const ticket = ticketIn(message);
  // The number of `AB-2025-03` is no year.
  const text = (ticket ? message.replaceAll(ticket, '#') : message)
    .replaceAll(URL, '#')
    .replaceAll(/\bCVE-[\d-]+/g, '#');
  const matches = SPELLINGS.flatMap((spelling) => [...text.matchAll(spelling)]);
  const [first] = matches.toSorted((a, b) => a.index - b.index);
  return first?.groups ? isoOf(first.groups) : '';
}

function isoOf(parts: Record<string, string | undefined>): string {
  const year = Number(parts.year) + (parts.year?.length === 2 ? 2000 : 0);
  if (!parts.first)
    return valid(year, parts.name ? monthNamed(parts.name) : Number(parts.month), Number(parts.day ?? 1));
  const [first, second] = [Number(parts.first), Number(parts.second)];
  // `25/10/22` may as well start with its year.
  if (parts.year?.length === 2 && first > 12) return '';
  const readings = new Set([valid(year, first, second), valid(year, second, first)].filter(Boolean));
  return readings.size === 1 ? [...readings].join('') : '';
}

function valid(year: number, month: number, day: number): string {
  const date = new Date(Date.UTC(year, month - 1, day));
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day ? date.toISOString().slice(0, 10) : '';
}
