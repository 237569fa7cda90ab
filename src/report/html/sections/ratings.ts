import type { Rating } from '../../../model/assessment.js';
import { ratingWord } from '../../audit-text.js';
import { markup, prose } from '../markup.js';
import type { Section } from '../page.js';
import { badge, capitalised, type Tone } from '../parts.js';

const TONES: Record<Rating['rating'], Tone> = { strong: 'good', adequate: 'fair', weak: 'bad', 'not-measured': 'none' };

export function ratingsSection(ratings: Rating[]): Section {
  const items = ratings.map(
    (each) => markup`<li class="card">
      <h3>${capitalised(each.area)}</h3>
      ${badge(TONES[each.rating], capitalised(ratingWord(each)))}
      <p>${prose(capitalised(each.reason))}</p>
    </li>`,
  );
  return { id: 'ratings', title: 'Ratings', body: markup`<ul class="ratings">${items}</ul>` };
}
