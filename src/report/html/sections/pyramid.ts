import type { Pyramid } from '../../../model/assessment.js';
import { PYRAMID_COLUMNS, pyramidRows } from '../../measure-text.js';
import { markup, prose, type Markup } from '../markup.js';
import type { Section } from '../page.js';
import { capitalised, figureTable } from '../parts.js';

const TIER_HEIGHT = 38;
/** In percent of a picture's width: what a tier of all the files takes, and where its middle is. */
const [FULL_WIDTH, MIDDLE] = [58, 57];

function picture(pyramid: Pyramid, key: 'share' | 'target', title: string): Markup {
  const layers: Record<string, Pyramid['layers']['unit']> = pyramid.layers;
  const tiers = pyramidRows(pyramid).map(([layer = '', ...cells], index) => {
    const share = layers[layer]?.[key] ?? 0;
    const width = share === 0 ? 0 : Math.max(1, Math.round((share * FULL_WIDTH) / 100));
    const top = index * TIER_HEIGHT;
    return markup`<text y="${top + 22}">${layer}</text>
      <rect class="${key}" x="${MIDDLE - width / 2}%" y="${top}" width="${width}%" height="${TIER_HEIGHT - 3}" rx="3"/>
      <rect class="track" y="${top + TIER_HEIGHT - 2}" width="100%" height="1"/>
      <text class="figure" x="100%" y="${top + 22}">${cells[PYRAMID_COLUMNS.indexOf(key) - 1] ?? ''}</text>`;
  });
  // The table beside it has the same figures.
  return markup`<figure aria-hidden="true"><figcaption>${title}</figcaption>
    <svg width="100%" height="${tiers.length * TIER_HEIGHT}">${tiers}</svg>
  </figure>`;
}

export function pyramidSection(pyramid: Pyramid | null): Section | null {
  if (!pyramid) return null;
  const body = markup`<div class="card pyramid">
    ${picture(pyramid, 'share', 'This suite')}${picture(pyramid, 'target', 'Target')}
    ${figureTable('By share of test files', PYRAMID_COLUMNS.map(capitalised), pyramidRows(pyramid))}
  </div>`;
  return { id: 'pyramid', title: 'Pyramid', lead: prose(pyramid.meaning), body };
}
