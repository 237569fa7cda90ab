/** Makes a paged tool of a library function. */
import type { McpServer, ServerContext, ToolAnnotations } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { InputError } from '../model/errors.js';
import { answer, type Answer, READ_ONLY } from './answer.js';
import { pathIn, type Place } from './inputs.js';
import { pageOf, pageSchema, PAGING, type Result } from './page.js';
import type { Session, Snapshot } from './session.js';

export type Tool = (server: McpServer, session: Session) => void;

type Values<Shape extends z.ZodRawShape> = z.infer<z.ZodObject<Shape>>;
type Item = { file: string | null };

/** The call that a tool is answering. */
export interface Request {
  signal: AbortSignal;
  /** Tells a client that has asked for it. `progress` must grow from one call to the next. */
  report(update: { progress: number; total?: number; message: string }): void;
}

function requestOf({ signal, _meta: meta, notify }: ServerContext['mcpReq']): Request {
  const progressToken = meta?.progressToken;
  return {
    signal,
    report(update): void {
      if (progressToken === undefined || signal.aborted) return;
      // A client that has gone ends the work through the signal.
      notify({ method: 'notifications/progress', params: { progressToken, ...update } }).catch(() => {});
    },
  };
}

interface Definition<Inputs extends z.ZodRawShape, Filters extends z.ZodRawShape, Summary, Row> {
  name: string;
  description: string;
  annotations?: ToolAnnotations;
  /** What the result depends on. */
  inputs: Inputs;
  /** What only chooses among its items. */
  filters: Filters;
  summary: z.ZodType<Summary>;
  /** Fields that it does not name are left out. */
  item: z.ZodType<Row>;
  work(inputs: Values<Inputs>, place: Place, request: Request): Promise<Result<NoInfer<Summary>, NoInfer<Row>>>;
  filter?(filters: Values<Filters>): (item: Row) => boolean;
  line(item: Row): string;
}

export function pagedTool<
  Inputs extends z.ZodRawShape,
  Filters extends z.ZodRawShape,
  Summary extends object,
  Row extends Item,
>(tool: Definition<Inputs, Filters, Summary, Row>): Tool {
  const { name, description, annotations = READ_ONLY } = tool;
  type Kept = Snapshot<Result<Summary, Row>>;

  async function take(session: Session, inputs: Values<Inputs>, request: Request): Promise<Kept> {
    const takenAt = new Date().toISOString();
    const { summary, items, unanalysed, leftOut, lacked, warnings, notes } = await tool.work(
      inputs,
      session.place,
      request,
    );
    const named = { summary: tool.summary.parse(summary), items: items.map((item) => tool.item.parse(item)) };
    return session.keep(name, { takenAt, inputs, result: { ...named, unanalysed, leftOut, lacked, warnings, notes } });
  }

  async function call(session: Session, given: object, request: Request): Promise<Answer> {
    const inputs = z.object(tool.inputs).parse(given);
    const filters = z.object(tool.filters).parse(given);
    const paging = PAGING.parse(given);
    if (paging.offset && paging.snapshot === undefined) {
      throw new InputError('offset needs the snapshot of the first page, so that all pages are of one result.');
    }
    const folder = pathIn(session.place, paging.file ?? '.');
    const isChosen = tool.filter?.(filters) ?? ((): boolean => true);
    const passes = (item: Row): boolean =>
      (folder === '.' || `${item.file}/`.startsWith(`${folder}/`)) && isChosen(item);
    const snapshot: Kept =
      paging.snapshot === undefined
        ? await session.inTurn(request.signal, () => take(session, inputs, request))
        : session.recall(name, paging.snapshot, inputs);
    return pageOf(snapshot, { asked: { ...filters, ...paging }, passes, line: tool.line });
  }

  const inputSchema: z.ZodObject = z.strictObject({ ...tool.inputs, ...tool.filters, ...PAGING.shape });
  const outputSchema = pageSchema(tool.summary, tool.item);
  return (server, session) => {
    server.registerTool(name, { description, annotations, inputSchema, outputSchema }, (given, { mcpReq }) =>
      answer(() => call(session, given, requestOf(mcpReq))),
    );
  };
}

export const COUNTS = z.record(z.string(), z.number());

export function countBy<Row>(rows: readonly Row[], keyOf: (row: Row) => string): Record<string, number> {
  const counts = new Map<string, number>();
  for (const key of rows.map(keyOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
  return Object.fromEntries(counts);
}
