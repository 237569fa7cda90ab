/** How tests commonly look in languages that have no front end. Each is tried on one line. */

/** The group `name` is the test's name, and `marker` what may focus or skip it. */
export const DECLARATIONS = [
  // Dart, Elixir, Scala, Lua, Crystal, Haskell, Zig, R, Julia, bats, Pest, Pester, Catch2
  /^\s*@?(?<marker>[fx]?)(?:it|test|testWidgets|test_that|testset|TEST_CASE|SCENARIO|specify)(?<option>\.\w+)?\s*\(?\s*(?<quote>["'])(?<name>.+?)\k<quote>/i,
  // GoogleTest, Boost
  /^\s*(?:TEST(?:_[FP])?|TYPED_TEST)\s*\(\s*\w+\s*,\s*(?<name>(?<marker>DISABLED_)?\w+)/,
  /^\s*BOOST_AUTO_TEST_CASE\s*\(\s*(?<name>\w+)/,
  // PHP, Solidity, shell, Perl, C, Objective-C, Clojure
  /^\s*(?:(?:public|static|async)\s+)*(?:function|sub|void|-\s*\(void\))\s*(?<name>test\w+)/,
  /^\s*(?<name>test\w+)\s*\(\)\s*\{/,
  /^\s*\(deftest\s+(?:\^\S+\s+)*(?<name>[^\s)]+)/,
  // Spock
  /^\s*def\s+(?<quote>["'])(?<name>.+?)\k<quote>\s*\(/,
];

export const CHECK =
  /assert|expect|should|must|verify|refute|require|check|fail|throw|raise|@test\b|\((?:is|are)\s|^\s*\[\[?\s|^\s*then:|\b(?:ok|is|like)\(/i;
export const SKIP = /\bmarkTestSkipped\(|\bGTEST_SKIP\(|^\s*skip\b|\bskip:\s*(?:true|["'])/;
/** On the line before the declaration. */
export const SKIP_ABOVE = /^\s*(?:@tag\s+:skip\b|@Ignore\b(?!If))/;
export const PRINT = /^\s*(?:var_dump|print_r|dd|IO\.inspect|IO\.puts|println|printf?|std::cout|NSLog)\s*(?:\(|<<)/;
export const COMMENT = /^\s*(?:\/\/|\/\*|\*|#(?!\[)|--|;|%)/;

/** The first group is a number, in units of this many milliseconds. */
export const SLEEPS: [RegExp, number][] = [
  [/\busleep\s*\(\s*([\d_]+)/, 0.001],
  [/(?:Thread|Process|:timer)\.sleep\s*\(\s*([\d_]+)/, 1],
  [/^\s*(?:Sys\.)?sleep\s*\(?\s*([\d.]+)/, 1000],
];
