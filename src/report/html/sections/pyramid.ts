import type { Pyramid } from '../../../model/assessment.js';
import type { Layer } from '../../../model/project.js';
import { digits } from '../../terminal/text.js';
import { markup, prose, type Markup } from '../markup.js';
import type { Section } from '../page.js';
import { figureTable } from '../parts.js';

const TOP_DOWN: [Layer, string][] = [
  ['e2e', 'End-to-end'],
  ['integration', 'Integration'],
  ['unit', 'Unit'],
];
const TIER_HEIGHT = 42;

function shareText(share: number): string {
  return share > 0 && share < 1 ? '<1%' : `${Math.round(share)}%`;
}

function picture({ layers }: Pyramid, key: 'share' | 'target', title: string): Markup {
  const tiers = TOP_DOWN.map(([layer, name], index) => {
    const share = layers[layer][key];
    const width = share === 0 ? 0 : Math.max(1, Math.round(share));
    const top = index * TIER_HEIGHT;
    return markup`<text x="50%" y="${top + 13}">${name} ${shareText(share)}</text>
      <rect class="track" y="${top + 18}" width="100%" height="18" rx="3"/>
      <rect class="${key}" x="${(100 - width) / 2}%" y="${top + 18}" width="${width}%" height="18" rx="3"/>`;
  });
  // The table beside it has the same figures.
  return markup`<figure aria-hidden="true"><figcaption>${title}</figcaption>
    <svg width="100%" height="${TOP_DOWN.length * TIER_HEIGHT}">${tiers}</svg>
  </figure>`;
}

export function pyramidSection(pyramid: Pyramid | null): Section | null {
  if (!pyramid) return null;
  const rows = TOP_DOWN.map(([layer, name]) => {
    const { files, tests, share, target } = pyramid.layers[layer];
    return [name, digits(tests), digits(files), shareText(share), shareText(target)];
  });
  const body = markup`<div class="card pyramid">
    ${picture(pyramid, 'share', 'This suite')}${picture(pyramid, 'target', 'Target')}
    ${figureTable('By share of test files', ['Layer', 'Tests', 'Files', 'Share', 'Target'], rows)}
  </div>`;
  return { id: 'pyramid', title: 'Pyramid', lead: prose(pyramid.meaning), body };
}
