import { createEngine } from '../../engine/engine.ts';
import { readMessage } from '../../engine/exchange/message.ts';
import { answerRequest } from '../../engine/exchange/reply.ts';
import type { Diagnostic } from '../../formats/common/diagnostic.ts';
import { reportDiagnostics } from '../diagnostics.ts';
import { UsageError } from '../errors.ts';
import { messageLines } from '../inspect/archives.ts';
import { type Loaded, loadScript, withFileReasons } from '../load.ts';
import { withProgress } from '../progress.ts';
import { readWhole } from '../read.ts';
import { writeLines } from '../text.ts';
import { writeFiles } from '../write.ts';

export interface ReplyOptions {
  out: string;
  script?: string;
  force?: boolean;
}

function lineCount(text: string): number {
  return text.split(/\r\n|\r|\n/).length;
}

/** The script that ran is the partner's with lines put in at the top. Places below those are the file's own. */
function report(own: Loaded, ran: string, diagnostics: Diagnostic[]): void {
  const [offset, lines] = [ran.length - own.text.length, lineCount(ran) - lineCount(own.text)];
  const isOwn = diagnostics.every(({ span }) => own.text.endsWith(ran.slice(span.start - span.column + 1)));
  const moved = diagnostics.map(({ span, ...rest }) => ({
    ...rest,
    span: { ...span, start: span.start - offset, end: span.end - offset, line: span.line - lines },
  }));
  if (isOwn) reportDiagnostics(own, moved);
  else reportDiagnostics({ path: `${own.path} with the request's lines`, text: ran }, diagnostics);
}

export async function reply(path: string, options: ReplyOptions): Promise<void> {
  const request = readMessage(path, await readWhole(path));
  if (request.kind !== 'request')
    throw new UsageError(`${path} is a reply. Its owner opens it with "ringside decrypt".`);
  const own = options.script === undefined ? undefined : await loadScript(options.script);
  const { bytes, script, diagnostics } = await withProgress((listen) =>
    answerRequest(createEngine(), request, own, listen),
  );
  if (own) {
    const unread = new Map([...own.unread].filter(([name]) => !request.files.has(name)));
    report(own, script, withFileReasons({ ...own, unread }, diagnostics));
  } else reportDiagnostics({ path: `${path}/script.he`, text: script }, diagnostics);
  if (!bytes) return;
  await writeFiles('', [{ path: options.out, content: () => bytes }], options.force ?? false);
  const [heading, ...parts] = messageLines(readMessage(options.out, bytes));
  writeLines(process.stdout, [`${options.out}: ${heading}`, ...parts]);
}
