/** Libraries that replace a whole family of I/O. An `httptest` server is real, and is not among them. */
import type { Code } from '../../../model/code.js';
import { contains } from '../../../model/traverse.js';
import { named } from '../../syntax/build.js';
import type { DoubleUse } from '../contract/doubles.js';
import type { Call } from '../contract/names.js';

const DATABASE = /\/(?:go-sqlmock|sqlmock|pgxmock|redismock)(?:\.v\d+|\/v\d+)?\.|^sqlmock\./;
const CONNECTS = /^New(?:WithDSN|Pool|Conn|ClientMock)?$/;
const SCRIPTS = /^Expect(?:Exec|Query|Prepare|Begin|Commit|Rollback|Ping|Close)$/;

/** In `db, script, err := sqlmock.New()`, the script tells `db` what to answer. */
function scriptedDatabase({ chain, scope }: Call): Code {
  const script = chain.links[0]?.name ?? '';
  const declared = scope.declarations(script).at(-1);
  return named(chain, (declared?.kind === 'binding' && declared.names[0]?.name) || script);
}

function http(call: Call, url: Code | undefined): DoubleUse[] {
  const address = call.evaluate(url);
  const fails = contains(
    call.chain,
    (part) => part.kind === 'chain' && part.links.some(({ name }) => /^(?:NewErrorResponder|ReplyError)$/.test(name)),
  );
  const answer = fails ? 'fault' : 'value';
  return [
    { does: 'replace', what: {}, answer, family: 'HTTP', address: typeof address === 'string' ? address : undefined },
  ];
}

export function boundaryUses(call: Call): DoubleUse[] | undefined {
  const { path, chain, scope } = call;
  const second = chain.links[1];
  if (!second?.args) return undefined;
  if (SCRIPTS.test(second.name) && /(?:sql|pgx)mock/.test(scope.file.text)) {
    const answer = chain.links.some(({ name }) => name === 'WillReturnError') ? 'fault' : 'value';
    return [{ does: 'replace', what: { on: scriptedDatabase(call) }, answer, constrained: true }];
  }
  if (DATABASE.test(path)) {
    if (CONNECTS.test(second.name)) return [{ does: 'create', type: 'sql.DB', answer: 'none', family: 'database' }];
    return second.name === 'ExpectationsWereMet' ? undefined : [{ does: 'nothing' }];
  }
  if (path.includes('/jarcoal/httpmock.')) {
    if (/^Register\w*Responder/.test(second.name)) return http(call, second.args[1]);
    return second.name.startsWith('Get') ? undefined : [{ does: 'nothing' }];
  }
  return /\/gock(?:\.v\d+)?\.New\(\)/.test(path) ? http(call, second.args[0]) : undefined;
}
