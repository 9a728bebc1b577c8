import { wrapped } from '../../compiler/check/arguments.ts';
import { type CallNode, itemAt } from '../../compiler/check/nodes.ts';
import { replacement } from '../../compiler/check/scope.ts';
import { isZero } from '../../compiler/interval.ts';
import { levelAt } from '../../compiler/parameters/chain.ts';
import { scaleThatGives } from '../../compiler/schedule/scales.ts';
import { areClose, levelOf, scaleOf } from '../../compiler/steps/call.ts';
import { wantsRescale } from '../../compiler/steps/checks.ts';
import { asOperand } from '../../compiler/syntax/brackets.ts';
import { printData, printScale } from '../../compiler/syntax/print.ts';
import type { Fix } from '../../formats/common/diagnostic.ts';
import { callAt, type Operand, operandsOf, type Site, sourceOf } from './site.ts';

export function rescaleFix(operands: readonly Operand[]): Fix[] {
  const edits = operands.flatMap(({ span }) => wrapped('', span, 'rescale_to_next(').edits);
  return operands.length > 0
    ? [
        {
          title: `Rescale ${[...new Set(operands.map(({ step }) => step.label))].join(' and ')} first`,
          edits,
        },
      ]
    : [];
}

/** A formula promises its own length and zeros after it, where a call works on every slot. */
function meansTheSame({ demands }: Site, node: CallNode): boolean {
  const { operands, length } = node;
  if (
    node.options.length !== undefined ||
    operands.some((operand) => operand.length !== length && !operand.fills)
  )
    return false;
  return node.fills || demands(node).read <= length || operands.every((operand) => isZero(operand.pad));
}

/** It names no scale or level, so it still holds when the parameters change. */
function asFormula(site: Site, node: CallNode): Fix[] {
  const { script, step } = site;
  if (!meansTheSame(site, node)) return [];
  const call = callAt(script, step.span);
  const args = call?.args[0]?.kind === 'list' ? call.args[0].items : (call?.args ?? []);
  const sources = args.map((operand) => asOperand(script.text, operand));
  const formula = sources.join(step.op.startsWith('sub') ? ' - ' : ' + ');
  const isWholeLine = script.statements.some(
    (statement) => statement.kind === 'binding' && statement.value === call,
  );
  return [
    replacement(
      'Write it as a formula, which matches scales exactly',
      step.span,
      isWholeLine && !/[\n\r]/.test(formula) ? formula : `(${formula})`,
    ),
  ];
}

function reencoded({ script }: Site, cipher: Operand, plain: Operand): Fix[] {
  const { data, span } = plain.step;
  const written = span.start === plain.span.start ? callAt(script, span)?.args[0] : undefined;
  if (!data) return [];
  const numbers = written ? sourceOf(script, written.span) : printData(data);
  return [
    replacement(
      `Encode it at the scale of ${cipher.step.label}`,
      plain.span,
      `encode(${numbers}, scale: ${printScale(scaleOf(cipher.step))}, level: ${levelOf(cipher.step)})`,
    ),
  ];
}

function timesOne(
  { span }: Operand,
  scale: number,
  level: number,
  around: [string, string] = ['', ''],
): Fix['edits'] {
  return wrapped(
    '',
    span,
    `${around[0]}multiply_plain(`,
    `, encode(1, scale: ${printScale(scale)}, level: ${level}))${around[1]}`,
  ).edits;
}

/** Multiplying by one, encoded at the right scale, changes a scale and not the value. */
function multipliedByOne({ chain }: Site, a: Operand, b: Operand): Fix[] {
  const [high, low] = levelOf(a.step) >= levelOf(b.step) ? [a, b] : [b, a];
  const [from, to, level] = [scaleOf(high.step), scaleOf(low.step), levelOf(high.step)];
  const { prime } = levelAt(chain, level);
  const rescaled: [string, string] = ['rescale_to_next(', ')'];
  const title = 'Multiply by one, at a scale that closes the gap';
  if (level > levelOf(low.step))
    return [
      {
        title,
        edits: timesOne(
          high,
          scaleThatGives(to, (to * prime) / from, (scale) => (from * scale) / prime),
          level,
          rescaled,
        ),
      },
    ];
  const [small, large] = from < to ? [high, low] : [low, high];
  const [least, most] = [scaleOf(small.step), scaleOf(large.step)];
  if (most / least >= 2 ** 20 || Number.isInteger(most / least))
    return [
      {
        title,
        edits: timesOne(
          small,
          scaleThatGives(most, most / least, (scale) => least * scale),
          level,
        ),
      },
    ];
  if (level === 0) return [];
  const target = most * (chain.scale ?? prime);
  return [
    {
      title,
      edits: [
        ...timesOne(large, chain.scale ?? prime, level),
        ...timesOne(
          small,
          scaleThatGives(target, target / least, (scale) => least * scale),
          level,
        ),
      ],
    },
  ];
}

export function scaleFixes(site: Site): Fix[] {
  const { chain, step } = site;
  const node = site.calls.get(step);
  const operands = operandsOf(site, step);
  const first = itemAt(operands, 0);
  const other = operands.find((operand) => !areClose(scaleOf(operand.step), scaleOf(first.step)));
  if (!node || !other) return [];
  const [small, large] = scaleOf(first.step) < scaleOf(other.step) ? [first, other] : [other, first];
  const rescaleMeets =
    wantsRescale(large.step, chain) &&
    areClose(scaleOf(large.step) / levelAt(chain, levelOf(large.step)).prime, scaleOf(small.step));
  const byHand =
    other.step.result.kind === 'plaintext'
      ? reencoded(site, first, other)
      : multipliedByOne(site, first, other);
  return [...rescaleFix(rescaleMeets ? [large] : []), ...asFormula(site, node), ...byHand];
}
