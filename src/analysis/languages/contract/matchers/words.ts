/** What the words of a matcher mean. Assertion libraries share one vocabulary, whatever their language. */
import { wordsOf } from '../../../../model/words.js';

export type Sense =
  | 'equal'
  | 'unordered'
  | 'close'
  | 'contain'
  | 'above'
  | 'below'
  | 'between'
  | 'type'
  | 'null'
  | 'present'
  | 'empty'
  | 'true'
  | 'false'
  | 'truthy'
  | 'falsy'
  | 'length'
  | 'property'
  | 'text'
  | 'part of text'
  | 'error text'
  | 'snapshot'
  | 'raise'
  | 'call';

const FILLER =
  /\b(?:to|be|been|is|are|have|has|had|that|which|and|deep|strict|strictly|should|must|assert|assertions?|debug|xct|expect|expected|require|the|resolves|eventually|does|do|soft|own|all|it|self|t|f|a|an)\b/g;
const NEGATION = /\b(?:not|no|never|refute|wont|non|un)\b/g;

const SENSES: [RegExp, Sense][] = [
  [
    /^(?:elements match|match array|contain exactly|count equals?|items equal|consist of|same elements|members|equivalent|.* (?:in )?any order|.*same members)$/,
    'unordered',
  ],
  [
    /^(?:close|almost equals?|approx\w*(?: equals?)?|in delta|in epsilon|within(?: of)?|within percent of|near|equal within|abs diff eq|relative eq)$/,
    'close',
  ],
  [/^(?:between|in range|within range)$/, 'between'],
  [
    /^(?:|eq|eql|equals?|same(?: instance)?(?: as)?|identical|exactly|equal values|json eq|yaml eq|error(?: is)? error|contains exactly(?: in order| elements(?: of| in))?|(?:array|iterable|sequence|list|dict|tuple|set|multi line|content|lines) equals?|equal comparing .*|using recursive comparison .*equal)$/,
    'equal',
  ],
  [/^(?:ne|same ne)$/, 'equal'],
  [/^(?:match )?inline snapshot$/, 'equal'],
  [/snapshot|screenshot|approv/, 'snapshot'],
  [/^(?:rejects|throws?|thrown|raises?|panics?|fails|exception)\b/, 'raise'],
  [/\b(?:called|awaited|received?|calls)\b|^any call$/, 'call'],
  [/^(?:equal error|match error|message|with message)$/, 'error text'],
  [/^(?:text|text content|value|string)$/, 'text'],
  [/^(?:contain|include) text$|^content$/, 'part of text'],
  [/^(?:length(?: of)?|size|len|count)$/, 'length'],
  [/^(?:property|attribute|attr)$/, 'property'],
  [
    /^(?:error |message )?(?:contain\w*|includ\w*|in|one of|any of|match\w*|regexp?|(?:starts?|ends?|begin)(?: with)?|startswith|endswith|prefix|suffix|subset|superset|keys?|attributes)(?: (?:object|equal|substring|string|keys?|entry|element|elements|pattern|with|of|any|subset|regex))*$/,
    'contain',
  ],
  [/^(?:greater|above|gte?|least|at least|more than|after)\b/, 'above'],
  [/^(?:less|below|lte?|most|at most|before)\b/, 'below'],
  [/^(?:instance(?: of)?|instanceof|isinstance|kind of|type(?: of)?|of type|assignable(?: from)?|error as)$/, 'type'],
  [/^(?:null|nil|none|undefined)(?: value)?$/, 'null'],
  [
    /^(?:defined|present|exists?|some|error|err|occurred|unwrap|visible|in document|attached|displayed|any)$/,
    'present',
  ],
  [/^(?:(?:null or )?(?:empty|blank|white space)|zero)$/, 'empty'],
  [/^true$/, 'true'],
  [/^false$/, 'false'],
  [/^(?:truthy|ok)$/, 'truthy'],
  [/^fals[e]?y$/, 'falsy'],
];

export interface Wording {
  /** Without those that only make it read well. */
  words: string;
  sense: Sense | undefined;
  isNegated: boolean;
}

export function wordingOf(names: readonly string[]): Wording {
  const spoken = names.map(wordsOf).join(' ');
  const words = spoken.replaceAll(NEGATION, '').replaceAll(FILLER, '').trim().replaceAll(/ +/g, ' ');
  const isNegated = ((spoken.match(NEGATION)?.length ?? 0) + Number(/\bne$/.test(words))) % 2 === 1;
  // `be_a(String)` and `error is` are made of small words alone.
  const small = /\b(?:be|is) an?$/.test(spoken) ? 'type' : /\berror is(?: f)?$/.test(spoken) ? 'equal' : undefined;
  return { words, isNegated, sense: small ?? SENSES.find(([pattern]) => pattern.test(words))?.[1] };
}

/** Stands for any value, or any of a type. */
export const ANYTHING =
  /^(?:any(?:[A-Z_]\w*)?|Any\w*|ANY|anything|IsAny\w*|isA|isNotNull|notNull|(?:an_)?instance_of|(?:a_)?kind_of|be_an?|be_present|_)$/;
/** Matches a value in part. */
export const IN_PART =
  /(?:Containing|Matching|_including|_containing|_matching|_with)$|^(?:include|match|containsString|startsWith|contains)$/;
export const SORTED = /^(?:sort\w*|toSorted|to_set|toSet|[sS]et|frozenset|OrderBy|Order)!?$/;
export const IN_ANY_ORDER = /^(?:match_array|contain_exactly|unordered|a_collection_containing_exactly)$/;
/** Wraps a value and means the same. */
export const TRANSPARENT = /^(?:eq|Eq|equalTo|refEq|same)$/;
export const LENGTH = /^(?:length|len|size|count|Count|Length)$/;
export const MAKES_LIST = /^(?:vec!|listOf|arrayOf|mutableListOf|asList|emptyList)$/;
/** Opens a check of a value that it does not name. */
export const IMPLICIT = { opener: 'is_expected', subject: 'subject' };
export const BROAD_ERROR = /^(?:Base|Runtime|Standard)?(?:Exception|Error|Throwable)$/;
/** Each of these gives one row. */
export const ROW_ANNOTATION = /^@?(?:InlineData|TestCase|DataRow|Arguments|case|test_case|TestWith)$/;
export const TABLE_ANNOTATION = /^@?(?:parametrize|expand|data|Test|\w*Source|MemberData|DynamicData)$/;
export const ITERATES = /^(?:each\w*|forEach\w*|for_each|for|forAll|withData)$/;
