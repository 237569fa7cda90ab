import { createHash } from 'node:crypto';
import { PAGE_SCRIPT } from './browser/script.js';
import { markup, type Content, type Markup } from './markup.js';
import { BASE_STYLES } from './styles/base.js';
import { FINDING_STYLES } from './styles/findings.js';
import { SECTION_STYLES } from './styles/sections.js';

export interface Section {
  id: string;
  title: string;
  /** Its name in the navigation, where the title is too long. */
  label?: string;
  /** A sentence under the title. */
  lead?: Content;
  body: Content;
}

export interface Page {
  title: string;
  /** Holds the `h1`. */
  top: Markup;
  /** Null for one with nothing to say. */
  sections: (Section | null)[];
}

const STYLES = [BASE_STYLES, SECTION_STYLES, FINDING_STYLES].join('');

function allow(source: string): string {
  return `'sha256-${createHash('sha256').update(source).digest('base64')}'`;
}

/** Only the page's own script and styles apply. That rules out `style` attributes, so pictures are SVG. */
const POLICY = [
  "default-src 'none'",
  `script-src ${allow(PAGE_SCRIPT)}`,
  `style-src ${allow(STYLES)}`,
  "base-uri 'none'",
  "form-action 'none'",
  "require-trusted-types-for 'script'",
].join('; ');

function sectionElement({ id, title, lead = null, body }: Section): Markup {
  return markup`<section id="${id}" aria-labelledby="${id}-title">
    <header><h2 id="${id}-title">${title}</h2>${lead !== null && markup`<p>${lead}</p>`}</header>
    ${body}
  </section>\n`;
}

export function renderPage({ title, top, sections }: Page): string {
  const present = sections.filter((section) => section !== null);
  return markup`<!doctype html>
    <html lang="en">
    <head>
      <meta charset="utf-8">
      <meta http-equiv="Content-Security-Policy" content="${{ source: POLICY }}">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <meta name="generator" content="testworth">
      <title>${title} · testworth</title>
      <style>${{ source: STYLES }}</style>
    </head>
    <body>
      <header class="bar">
        <p><b>testworth</b> ${title}</p>
        <nav aria-label="Sections">${present.map((each) => markup`<a href="#${each.id}">${each.label ?? each.title}</a>`)}</nav>
      </header>
      <main>${top}${present.map(sectionElement)}</main>
      <script>${{ source: PAGE_SCRIPT }}</script>
    </body>
    </html>\n`.source;
}
