/** What titles and comments say of a test's point. */
import { wordsOf } from '../../../model/words.js';

const MISHAP =
  '(throw|rais|crash|panic|error|err\\b|exception|fail|hang|block|deadlock|leak|explod|blow|break|abort|overflow|segfault|npe|race|complain|reject|die|loop|chok)';
const ONLY_SURVIVES = new RegExp(
  [
    `\\b(not|no|never|without|doesnt|doesnot|dont|wont|shouldnt|cant|cannot|nothing)( (?!(?:on|when|if|after|for|with|while|and|from|in) )\\w+){0,3} ${MISHAP}`,
    '\\b(compiles?|compilation|type ?checks?|smoke|survives?|gracefully|silently|safely|is safe|harmless|tolerates?)\\b',
    '\\b(no ?op|nop|npe|null pointer|stack ?overflow|swallow(s|ed)?|suppress(es|ed)?|idempotent$|(start|close|dispose|stop|cancel|shutdown|destroy) twice|double (close|dispose)|(ignores?|ignoring|handles?) (\\w+ )?(errors?|exceptions?))\\b',
    '\\b(data race|races?|racy|deadlocks?|stress|thread ?safe(ty)?|bench(mark)?s?|(would|used to|was|were) (throw|raise?|crash|panic|fail|hang)(n?ing)?|threw)\\b',
  ].join('|'),
);

const MEANT_TO_BE_EMPTY =
  /\b(intentional(ly)?|deliberate(ly)?|on purpose|by design|nothing to (test|check|assert|verify|do)|no ?op|not applicable|does(nt| not) apply|(covered|tested) (by|in|elsewhere))\b/;

/** Whether a title or a comment says that the point is not to crash. */
export function onlyHasToSurvive(text: string): boolean {
  return ONLY_SURVIVES.test(wordsOf(text));
}

export function explainsAnEmptyBody(comment: string): boolean {
  return MEANT_TO_BE_EMPTY.test(wordsOf(comment));
}
