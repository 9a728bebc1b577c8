// The front stage: from the syntax tree to the array graph. It needs no parameters.
import { type Diagnostic, Problem, type Span } from '../../formats/common/diagnostic.ts';
import { withFrames } from '../frames.ts';
import type { Checked, CheckedOutput } from '../graph/nodes.ts';
import { type Binding, type OutputItem, type Script, type Statement } from '../syntax/tree.ts';
import { runStatement } from './interpreter.ts';
import { checkOutput } from './outputs.ts';
import { AlreadyReported, problem, replacement } from './problems.ts';
import { ClosingMustStaySecret } from './revealed.ts';
import { Scope, type Surroundings } from './scope.ts';

export interface FrontResult {
  checked: Checked;
  diagnostics: Diagnostic[];
}

/** Null where it had a problem, which is then filed with the calls and rounds that led there. */
function attempt<Result>(scope: Scope, span: Span, work: () => Result): Result | null {
  try {
    return work();
  } catch (error) {
    if (error instanceof Problem)
      scope.diagnostics.push({ ...error.at(span), message: withFrames(error.message, scope.within) });
    else if (!(error instanceof AlreadyReported)) throw error;
    scope.within = [];
    return null;
  }
}

/** `degree = 8192` is a valid line, which sets nothing. */
function settingAsName({ name, nameSpan, value, span }: Binding): Diagnostic[] {
  if (!/^(scheme|degree|coeff_modulus|plain_modulus|security|precision)$/.test(name) || value.kind === 'call')
    return [];
  if (value.span.start === nameSpan.start) return [];
  const fixes = [
    replacement(`Make it the setting ${name}`, { ...span, start: nameSpan.end, end: value.span.start }, ': '),
  ];
  const message = `This gives a value the name ${name}, and sets nothing. A setting has a colon, as in ${name}: ….`;
  return [{ code: 'syntax', severity: 'warning', span: nameSpan, message, fixes }];
}

/** The names that a statement gives values, outside functions. */
function namesBoundBy(statement: Statement): string[] {
  if (statement.kind === 'loop') return statement.body.flatMap(namesBoundBy);
  if (statement.kind === 'broken') return [statement.name ?? [], statement.bodyNames ?? []].flat();
  return statement.kind === 'binding' ? [statement.name] : [];
}

/** What a failed statement would have bound needs no second message where it is used. */
function markBroken(scope: Scope, statement: Statement): void {
  if (statement.kind === 'binding') return;
  for (const name of namesBoundBy(statement)) {
    const isLine = statement.kind === 'broken' && name === statement.name;
    const lines = isLine
      ? [scope.lines.addBroken({ binding: null, name, span: statement.span, sourceSpan: null, within: [] })]
      : [];
    scope.names.values.set(name, { lines, value: null });
    if (isLine && statement.bodyNames) scope.names.functions.set(name, null);
  }
}

function outputOf(scope: Scope, item: OutputItem): CheckedOutput {
  const { name, span } = item;
  const found = attempt(scope, span, () => checkOutput(scope, item));
  return {
    name,
    span,
    ...(found ?? {
      value: scope.names.values.get(name)?.lines[0] ?? null,
      node: null,
      from: 0,
      to: 0,
      shape: [],
    }),
  };
}

/** Outputs are reported by name, so one name cannot stand for two things. */
function isNew(output: CheckedOutput, earlier: CheckedOutput[], diagnostics: Diagnostic[]): boolean {
  const twin = earlier.find((other) => other.name === output.name);
  if (!twin) return true;
  if (twin.node !== output.node || twin.from !== output.from || twin.to !== output.to) {
    const message = `${output.name} is already output on line ${twin.span.line}, with other contents. Give this one a name of its own, as in ${output.name}2 = ${output.name}.`;
    diagnostics.push(problem('syntax', output.span, message).at(output.span));
  }
  return false;
}

function noteFirstLines(scope: Scope, statements: readonly Statement[]): void {
  for (const statement of statements.toReversed()) {
    const names =
      statement.kind === 'function'
        ? [`${statement.name}()`]
        : statement.kind === 'broken'
          ? []
          : namesBoundBy(statement);
    for (const name of names) scope.firstLines.set(name, statement.span.line);
  }
}

function checkOnce(script: Script, surroundings: Surroundings): FrontResult {
  const scope = new Scope(script.text, surroundings);
  const { diagnostics, nodes, lines, sampler } = scope;
  const outputs: CheckedOutput[] = [];
  noteFirstLines(scope, script.statements);
  for (const statement of script.statements) {
    if (diagnostics.at(-1)?.code === 'limit') break;
    if (statement.kind === 'binding') diagnostics.push(...settingAsName(statement));
    for (const item of statement.kind === 'output' ? statement.items : []) {
      const output = outputOf(scope, item);
      if (isNew(output, outputs, diagnostics)) outputs.push(output);
    }
    if (!attempt(scope, statement.span, () => [runStatement(scope, statement)])) markBroken(scope, statement);
  }
  const { values } = lines;
  // What a broken line began is dropped, but for what a line inside it has taken.
  const live = new Set(values.flatMap(({ node }) => node ?? []));
  for (const node of live) for (const operand of node.operands) live.add(operand);
  return {
    checked: {
      nodes: nodes.filter((node) => live.has(node)),
      values,
      outputs,
      layers: scope.layers.filter(({ node }) => node.type !== 'data' && live.has(node)),
      samples: sampler.inputs,
      record: sampler.record,
    },
    diagnostics,
  };
}

/** A model's closing function is left to the client, until a later line turns out to need its result in secret. */
export function check(script: Script, surroundings: Surroundings): FrontResult {
  try {
    return checkOnce(script, surroundings);
  } catch (error) {
    if (!(error instanceof ClosingMustStaySecret)) throw error;
    return check(script, {
      ...surroundings,
      secretClosings: new Set([...(surroundings.secretClosings ?? []), ...error.models]),
    });
  }
}
