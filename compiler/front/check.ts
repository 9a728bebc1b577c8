import { type Diagnostic, Problem, type Span } from '../../formats/common/diagnostic.ts';
import { shown } from '../../formats/common/words.ts';
import type { Checked, CheckedOutput, CheckedValue, Node } from '../graph/nodes.ts';
import type { Binding, BrokenStatement, Expression, OutputItem, Script } from '../syntax/tree.ts';
import { asInteger, asNode } from './arguments.ts';
import { evaluate, lookUp } from './evaluate.ts';
import { encodeData } from './inputs.ts';
import { AlreadyReported, problem, replacement, Scope, type Surroundings, type Value } from './scope.ts';

/** Runs a piece of checking, and files its problem as a diagnostic. Null where it had one. */
export function reporting<Result>(diagnostics: Diagnostic[], span: Span, work: () => Result): Result | null {
  try {
    return work();
  } catch (error) {
    if (error instanceof Problem) diagnostics.push(error.at(span));
    else if (!(error instanceof AlreadyReported)) throw error;
    return null;
  }
}

function nodeOf(value: Value | null): Node | null {
  return value && value.type !== 'matrix' && value.type !== 'text' ? value : null;
}

function kindOfLine(scope: Scope, value: Value | null, firstNode: number): CheckedValue['kind'] {
  if (!value) return 'broken';
  if (value.type !== 'call' && value.type !== 'formula') return 'data';
  return scope.nodes.slice(firstNode).some((node) => node.type === 'formula') ? 'formula' : 'call';
}

/** `degree = 8192` is a valid line, which sets nothing. */
function warnOfSettingAsName({ name, nameSpan, value, span }: Binding, diagnostics: Diagnostic[]): void {
  if (!/^(scheme|degree|coeff_modulus|plain_modulus|security|precision)$/.test(name) || value.kind === 'call')
    return;
  const fixes = [
    replacement(`Make it the setting ${name}`, { ...span, start: nameSpan.end, end: value.span.start }, ': '),
  ];
  const message = `This gives a value the name ${name}, and sets nothing. A setting has a colon, as in ${name}: ….`;
  diagnostics.push({ code: 'syntax', severity: 'warning', span: nameSpan, message, fixes });
}

function checkLine(
  scope: Scope,
  statement: Binding | BrokenStatement,
  name: string,
  diagnostics: Diagnostic[],
): CheckedValue {
  const binding = statement.kind === 'binding' ? statement : null;
  const firstNode = scope.nodes.length;
  scope.uses = new Set();
  if (binding) warnOfSettingAsName(binding, diagnostics);
  const value = binding && reporting(diagnostics, statement.span, () => evaluate(scope, binding.value).value);
  if (!value) scope.nodes.length = firstNode;
  const node = nodeOf(value);
  if (node?.value === scope.current) node.label = name;
  scope.names.set(name, { index: scope.current, value });
  scope.current += 1;
  return {
    binding,
    name,
    span: statement.span,
    kind: kindOfLine(scope, value, firstNode),
    node,
    uses: [...scope.uses],
  };
}

function sliceOf(scope: Scope, { value, span, name }: OutputItem, length: number): [number, number] {
  if (value.kind === 'name' && value.name === name) return [0, length];
  const [slice, more] = value.kind === 'index' ? value.indices : [];
  if (more || !(slice?.kind === 'at' || (slice?.kind === 'slice' && !slice.step)))
    throw problem('syntax', span, 'An output line lists names, so give a formula a name first.');
  const end = (expression: Expression | null, otherwise: number): number =>
    expression ? Number(asInteger(evaluate(scope, expression))) : otherwise;
  const from = end(slice.kind === 'at' ? slice.value : slice.from, 0);
  const to = slice.kind === 'at' ? from + 1 : end(slice.to, length);
  if (from >= 0 && from < to) return [from, to];
  throw problem(
    'value-out-of-range',
    span,
    `${name}[${shown(from)}:${shown(to)}] holds no slots. A slice counts from 0 and leaves out its end, as in ${name}[0:8].`,
  );
}

/** Data that is output goes through SEAL's encoder, so that shown values are always read back from SEAL. */
function outputNode(scope: Scope, item: OutputItem, values: CheckedValue[]): Node {
  const expression: Expression = { kind: 'name', name: item.name, span: item.nameSpan };
  const node = asNode({ value: lookUp(scope, item.name, item.nameSpan), expression, span: item.nameSpan });
  const index = scope.names.get(item.name)?.index ?? -1;
  const line = values[index];
  if (node.type !== 'data' || !line) return node;
  if (line.node?.type === 'call') return line.node;
  line.node = Object.assign(encodeData(scope, 'encode', node, {}, [line.span, line.span]), {
    value: index,
    label: item.name,
  });
  return line.node;
}

function checkOutput(
  scope: Scope,
  item: OutputItem,
  values: CheckedValue[],
  diagnostics: Diagnostic[],
): CheckedOutput {
  const output = { name: item.name, span: item.span, value: scope.names.get(item.name)?.index ?? null };
  const found = reporting(diagnostics, item.span, () => {
    const node = outputNode(scope, item, values);
    const [from, to] = sliceOf(scope, item, node.length);
    return { node, from, to };
  });
  return { ...output, node: null, from: 0, to: 0, ...found };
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

/** Resolves names, works out constants, and checks types, lengths and ranges. It needs no parameters. */
export function check(
  script: Script,
  surroundings: Surroundings,
): { checked: Checked; diagnostics: Diagnostic[] } {
  const scope = new Scope(script.text, surroundings);
  const checked: Checked = { nodes: scope.nodes, values: [], outputs: [] };
  const diagnostics: Diagnostic[] = [];
  for (const statement of script.statements.toReversed()) {
    if (statement.kind === 'binding') scope.firstLines.set(statement.name, statement.span.line);
  }
  for (const statement of script.statements) {
    if (diagnostics.at(-1)?.code === 'limit') break;
    if (statement.kind === 'output') {
      for (const item of statement.items) {
        const output = checkOutput(scope, item, checked.values, diagnostics);
        if (isNew(output, checked.outputs, diagnostics)) checked.outputs.push(output);
      }
    } else if (statement.kind === 'function' || statement.kind === 'loop') {
      diagnostics.push(problem('syntax', statement.headSpan, 'Blocks cannot run.').at(statement.headSpan));
    } else if ((statement.kind === 'binding' || statement.kind === 'broken') && statement.name !== null) {
      checked.values.push(checkLine(scope, statement, statement.name, diagnostics));
    }
  }
  return { checked, diagnostics };
}
