import { type Diagnostic, Problem } from '../../formats/common/diagnostic.ts';
import { LIMITS } from '../../formats/common/limits.ts';
import { Cursor } from './cursor.ts';
import { branchProblem, habitProblem } from './habits.ts';
import { endOfBody, wrongIndent } from './indentation.ts';
import { isWord, spanOver } from './lexer.ts';
import { boundName, type StatementLine, startsWith } from './lines.ts';
import { OutputNames } from './output-names.ts';
import { type ScriptNames, StatementParser } from './statements.ts';
import { type Block, isBlock, type Statement, type StatementBase } from './tree.ts';

const BRANCHES = ['if', 'elif', 'else', 'while'];

/** A line with those that belong to it: its body, and for an `if` the other branches. */
interface Piece {
  line: StatementLine;
  rest: StatementLine[];
}

function* piecesOf(lines: readonly StatementLine[]): Generator<Piece> {
  for (let at = 0, line = lines[0]; line; line = lines[at]) {
    let end = startsWith(line.tokens, 'def', 'for', ...BRANCHES) ? endOfBody(lines, at) : at + 1;
    while (startsWith(line.tokens, ...BRANCHES) && startsWith(lines[end]?.tokens ?? [], 'elif', 'else'))
      end = endOfBody(lines, end);
    yield { line, rest: lines.slice(at + 1, end) };
    at = end;
  }
}

function baseOf({ line: { span, comment, commentsAbove }, rest }: Piece): StatementBase {
  return { span: spanOver(span, rest.at(-1)?.span), comment, commentsAbove };
}

function docstringOf(line: StatementLine | undefined): string | null {
  const [only, more] = line?.tokens ?? [];
  return only?.kind === 'string' && !more ? only.text.trim().replace(/\s+/g, ' ') : null;
}

function doesNothing(line: StatementLine): boolean {
  return docstringOf(line) !== null || (line.tokens.length === 1 && isWord(line.tokens[0], 'pass'));
}

function checkPlace(statement: Statement, around: readonly Block[]): Statement {
  const block = around.at(-1);
  if (statement.kind === 'return' && !around.some(({ kind }) => kind === 'function'))
    throw new Problem(
      'syntax',
      '"return" belongs in a function, indented under its "def" line. To report a value, write "output" in its place.',
    );
  if (block && statement.kind === 'setting')
    throw new Problem(
      'syntax',
      `A setting cannot stand in a ${block.kind}. Move it to the top of the script, or write "${statement.name} = …" to name a value.`,
    );
  if (block && statement.kind === 'output') {
    const advice = block.kind === 'loop' ? 'Put it after the loop' : 'Return the value, and output the call';
    throw new Problem('syntax', `"output" cannot stand in a ${block.kind}. ${advice}, with no indent.`);
  }
  return statement;
}

function brokenOf(piece: Piece): Statement {
  const { tokens } = piece.line;
  const broken = { ...baseOf(piece), kind: 'broken' as const };
  if (startsWith(tokens, 'def'))
    return { ...broken, name: tokens[1]?.kind === 'name' ? tokens[1].text : null };
  if (piece.rest.length === 0) return { ...broken, name: boundName(tokens) };
  return { ...broken, name: null, bodyNames: piece.rest.flatMap((line) => boundName(line.tokens) ?? []) };
}

/** Groups lines into blocks by their indentation, which means nothing outside a block. */
export class BlockParser {
  readonly diagnostics: Diagnostic[] = [];
  private readonly text: string;
  private readonly names: ScriptNames;

  constructor(text: string, lines: readonly StatementLine[]) {
    const words = lines.flatMap(({ tokens }) => tokens.filter(({ kind }) => kind === 'name'));
    this.text = text;
    this.names = {
      noneIsName: lines.some(({ tokens }) => boundName(tokens) === 'None'),
      outputs: new OutputNames(
        text,
        words.map((word) => word.text),
      ),
    };
  }

  statements(lines: readonly StatementLine[], around: readonly Block[]): Statement[] {
    const statements: Statement[] = [];
    const [first] = lines;
    for (const piece of piecesOf(lines)) {
      if (doesNothing(piece.line)) continue;
      try {
        if (first && around.length > 0 && piece.line.indent !== first.indent) {
          const sure = around.length === 1 && piece.rest.length === 0 && !statements.some(isBlock);
          throw wrongIndent(piece.line, first, sure);
        }
        statements.push(this.statement(piece, around));
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        this.diagnostics.push(error.at(piece.line.span));
        statements.push(brokenOf(piece));
      }
    }
    return statements;
  }

  private statement(piece: Piece, around: readonly Block[]): Statement {
    const { line, rest } = piece;
    if (startsWith(line.tokens, ...BRANCHES)) throw branchProblem(this.text, [line, ...rest]);
    const parser = new StatementParser(new Cursor(line.tokens, line.span), this.names);
    if (!startsWith(line.tokens, 'def', 'for'))
      return checkPlace(
        this.explained(line, around, () => parser.simple(baseOf(piece))),
        around,
      );
    if (around.length >= LIMITS.nesting)
      throw new Problem('limit', `Functions and loops are nested more than ${LIMITS.nesting} deep.`);
    const block = this.explained(line, around, () => parser.head(baseOf(piece)));
    const lines = bodyLines(block, piece);
    if (block.kind === 'function') block.docstring = docstringOf(lines[0]);
    block.body = this.statements(lines, [...around, block]);
    return block;
  }

  /** Python's words are names here, so a habit is looked for only in a line that does not parse. */
  private explained<Result>(line: StatementLine, around: readonly Block[], read: () => Result): Result {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof Problem) || error.code !== 'syntax') throw error;
      throw habitProblem(this.text, line.tokens, around.length > 0) ?? error;
    }
  }
}

function bodyLines({ kind, headSpan }: Block, { line, rest }: Piece): StatementLine[] {
  const tokens = line.tokens.filter((token) => token.start >= headSpan.end);
  const [[beside], [below]] = [tokens, rest];
  if (beside && below)
    throw new Problem(
      'syntax',
      `This ${kind} has a body after its colon, and more below. Move all of it below.`,
    );
  if (beside)
    return [{ ...line, tokens, span: spanOver(beside, line.span), comment: null, commentsAbove: [] }];
  if (!below) throw new Problem('syntax', `This ${kind} has no body. Indent the lines that belong to it.`);
  if (!below.indent.startsWith(line.indent)) {
    const { message } = wrongIndent(below, line, false);
    throw new Problem('syntax', message, { span: below.span });
  }
  return rest;
}
