import { wrapped } from '../../compiler/front/problems.ts';
import { replacement } from '../../compiler/front/problems.ts';
import { scaleThatGives } from '../../compiler/levels/schedule/scales.ts';
import type { Step } from '../../compiler/program.ts';
import { ADDITIONS, areClose, levelOf, scaleOf } from '../../compiler/steps/call.ts';
import { levelAt } from '../../compiler/steps/chain.ts';
import { wantsRescale } from '../../compiler/steps/checks.ts';
import { asOperand } from '../../compiler/syntax/brackets.ts';
import { printScale } from '../../compiler/syntax/print.ts';
import { allStatements, expressionsOf } from '../../compiler/syntax/tree.ts';
import type { Fix } from '../../formats/common/diagnostic.ts';
import {
  callAt,
  encodeCallOf,
  encodingOf,
  type Operand,
  operandsOf,
  settingOptions,
  type RefusalSite,
} from './site.ts';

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

/** It names no scale or level, so it still holds when the parameters change. */
function asFormula({ script, step }: RefusalSite): Fix[] {
  const call = callAt(script, step.span);
  const args = call?.args[0]?.kind === 'list' ? call.args[0].items : (call?.args ?? []);
  const sources = args.map((operand) => asOperand(script.text, operand));
  const formula = sources.join(step.op.startsWith('sub') ? ' - ' : ' + ');
  const isWholeLine = allStatements(script.statements).some((statement) =>
    expressionsOf(statement).some((whole) => whole === call),
  );
  return [
    replacement(
      'Write it as a formula, which matches scales exactly',
      step.span,
      isWholeLine && !/[\n\r]/.test(formula) ? formula : `(${formula})`,
    ),
  ];
}

function reencoded(site: RefusalSite, cipher: Operand, plain: Operand): Fix[] {
  const source = encodingOf(site, plain.step);
  const call = source && encodeCallOf(site.script, source);
  if (!source || !call) return [];
  const level = levelOf(cipher.step) + levelOf(source) - levelOf(plain.step);
  const edits = settingOptions(call, { scale: printScale(scaleOf(cipher.step)), level: String(level) });
  return [{ title: `Encode ${source.label} at the scale and level of ${cipher.step.label}`, edits }];
}

/** A plaintext factor on the way to a value, and the value's scale as a function of that factor's. */
interface PlainFactor {
  plain: Step;
  scaleFrom: (scale: number) => number;
}

/** How far back a factor is looked for. */
const MOST_STEPS_BACK = 8;

function factorsOf(site: RefusalSite, step: Step, reach = MOST_STEPS_BACK): PlainFactor[] {
  const operands = step.operands.flatMap((id) => site.steps[id] ?? []);
  if (step.op === 'encode') return [{ plain: step, scaleFrom: (scale) => scale }];
  if (reach === 0 || !/^(multiply(_plain)?$|rescale_to_next|mod_|relin|negate|rotate)/.test(step.op))
    return [];
  return operands.flatMap((operand, index) => {
    const other = operands[1 - index];
    const prime = step.op === 'rescale_to_next' ? levelAt(site.chain, levelOf(operand)).prime : 1;
    return factorsOf(site, operand, reach - 1).map(({ plain, scaleFrom }) => ({
      plain,
      scaleFrom: (scale: number) => (scaleFrom(scale) * (other ? scaleOf(other) : 1)) / prime,
    }));
  });
}

/** A factor that is there already can close a small gap, and that takes no level. */
function retuned(site: RefusalSite, from: Operand, to: Operand): Fix[] {
  const ratio = scaleOf(to.step) / scaleOf(from.step);
  const [factor] = factorsOf(site, from.step).filter(({ plain }) => scaleOf(plain) >= 2 ** 20);
  const call = factor && encodeCallOf(site.script, factor.plain);
  if (!factor || !call || Math.abs(Math.log2(ratio)) > 1) return [];
  const scale = scaleThatGives(scaleOf(to.step), scaleOf(factor.plain) * ratio, factor.scaleFrom);
  return [
    {
      title: `Encode the factor on line ${factor.plain.line} at the scale that brings ${from.step.label} to that of ${to.step.label}`,
      edits: settingOptions(call, { scale: printScale(scale) }),
    },
  ];
}

/** What SEAL's tutorial does. It changes the value by the gap, so it is offered only where no output would show that. */
function overwritten({ aim }: RefusalSite, from: Operand, to: Operand): Fix[] {
  const gap = Math.abs(scaleOf(from.step) / scaleOf(to.step) - 1);
  if (!(gap * from.step.forecast.magnitude <= aim / 4)) return [];
  const title = `Overwrite the scale of ${from.step.label}, which changes it by a factor of 1 ± ${gap.toPrecision(2)}`;
  return [wrapped(title, from.span, 'set_scale(', `, ${printScale(scaleOf(to.step))})`)];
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
function multipliedByOne({ chain }: RefusalSite, a: Operand, b: Operand): Fix[] {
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

export function scaleFixes(site: RefusalSite): Fix[] {
  const { chain, step } = site;
  const operands = operandsOf(site, step);
  const [first] = operands;
  if (!first || !ADDITIONS.has(step.op)) return [];
  const other = operands.find((operand) => !areClose(scaleOf(operand.step), scaleOf(first.step)));
  if (!other) return [];
  const [small, large] = scaleOf(first.step) < scaleOf(other.step) ? [first, other] : [other, first];
  const rescaleMeets =
    wantsRescale(large.step, chain) &&
    areClose(scaleOf(large.step) / levelAt(chain, levelOf(large.step)).prime, scaleOf(small.step));
  const byHand =
    other.step.result.kind === 'plaintext'
      ? reencoded(site, first, other)
      : [
          ...multipliedByOne(site, first, other),
          ...retuned(site, other, first),
          ...retuned(site, first, other),
        ];
  return [
    ...rescaleFix(rescaleMeets ? [large] : []),
    ...asFormula(site),
    ...byHand,
    ...overwritten(site, other, first),
  ];
}
