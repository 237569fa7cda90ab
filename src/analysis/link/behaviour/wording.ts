/** What titles and comments say of a test's point. */
import { wordsOf } from '../../../model/words.js';

const MISHAP =
  '(throw|rais|crash|panic|error|err\\b|exception|fail|hang|block|deadlock|leak|explod|blow|break|abort|overflow|segfault|npe|race|complain|reject|die|loop|chok)';
const ONLY_SURVIVES = new RegExp(
  [
    `\\b(not|no|never|without|doesnt|doesnot|dont|wont|shouldnt|cant|cannot|nothing)( (?!(?:on|when|if|after|for|with|while|and|from|in) )\\w+){0,3} ${MISHAP}`,
    '\\b(compiles?|compilation|type ?checks?|smoke|survives?|gracefully|silently|safely|is safe|harmless|tolerates?)\\b',
    '\\b(no ?op|nop|npe|null pointer|stack ?overflow|swallow(s|ed)?|suppress(es|ed)?|idempotent$|(start|close|dispose|stop|cancel|shutdown|destroy) twice|double (close|dispose)|(ignores?|ignoring|handles?) (\\w+ )?(errors?|exceptions?))\\b',
    '\\b((does|do) nothing|nothing happens|(is|are) ignored)$|^(test )?can (open|load|launch|instantiate|construct)\\b',
    '\\b(data race|races?|racy|deadlocks?|stress|thread ?safe(ty)?|bench(mark)?s?|(would|used to|was|were) (throw|raise?|crash|panic|fail|hang)(n?ing)?|threw)\\b',
    '\\b((runs?|executes?|returns?|finish(es)?) successfully|successfully (runs?|executes?))\\b|^(should )?renders?$',
  ].join('|'),
);

const EFFECT =
  '(create|begin|log|set|update|save|store|send|emit|publish|write|add|remove|delete|record|register|show|display|call)';
const CLAIMS_AN_EFFECT = new RegExp(
  `\\b((should|must|not|doesnt|never) ${EFFECT}|${EFFECT}s) (?!(?:is|are|with|without|when|for|in|on)\\b)\\w`,
);
const ACCEPTS_A_GAP =
  /^(test |should )?(accepts?|allows?)\b(?!.* and ).* (no|nil|null|none|undefined|missing|without)\b/;

const MEANT_TO_BE_EMPTY =
  /\b(intentional(ly)?|deliberate(ly)?|on purpose|by design|nothing to (test|check|assert|verify|do)|no ?op|not applicable|does(nt| not) apply|(covered|tested) (by|in|elsewhere))\b/;

/** Whether a title or a comment says that the point is not to crash. */
export function onlyHasToSurvive(text: string): boolean {
  return ONLY_SURVIVES.test(wordsOf(text));
}

/** Whether a title promises that something is done, or is not done. */
export function claimsAnEffect(title: string): boolean {
  return CLAIMS_AN_EFFECT.test(wordsOf(title));
}

/** Whether a title claims no more than that input with a part left out is taken. */
export function onlyAcceptsAGap(title: string): boolean {
  return ACCEPTS_A_GAP.test(wordsOf(title));
}

export function explainsAnEmptyBody(comment: string): boolean {
  return MEANT_TO_BE_EMPTY.test(wordsOf(comment));
}
