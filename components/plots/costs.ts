import type { Program } from '../../compiler/program.ts';
import type { Report } from '../../engine/report.ts';
import type { KeyKind } from '../../formats/parameters/model.ts';
import type { Tone } from '../ui/display.tsx';

export interface Cost {
  label: string;
  amount: number;
  tone: Tone;
}

const MOST_OPERATIONS = 7;

const KEYS: readonly (readonly [KeyKind, string])[] = [
  ['secret', 'secret key'],
  ['public', 'public key'],
  ['relin', 'relinearization keys'],
  ['galois', 'Galois keys'],
];

function total(amounts: readonly number[]): number {
  return amounts.reduce((sum, amount) => sum + amount, 0);
}

export function timeCosts(program: Program, { steps, ms }: Report): Cost[] {
  const ran = steps.filter((step) => step.ms > 0);
  const operations = [...Map.groupBy(ran, (step) => program.steps[step.id]?.op)]
    .map(([op, same]): Cost => ({
      label: `${op} × ${same.length}`,
      amount: total(same.map((step) => step.ms)),
      tone: 'ciphertext',
    }))
    .toSorted((a, b) => b.amount - a.amount);
  const costs: Cost[] = [
    ...operations.slice(0, MOST_OPERATIONS),
    {
      label: 'other calls',
      amount: total(operations.slice(MOST_OPERATIONS).map((cost) => cost.amount)),
      tone: 'ciphertext',
    },
    { label: 'context and keys', amount: ms.setup, tone: 'neutral' },
    { label: 'Ringside’s checks', amount: ms.checks, tone: 'neutral' },
  ];
  return costs.filter((cost) => cost.amount > 0);
}

/** What would have to be stored or sent, uncompressed. */
export function byteCosts(program: Program, { steps, keys }: Report): Cost[] {
  const ciphertexts = (label: string, ids: (number | null)[]): Cost => {
    const encrypted = [...new Set(ids)].filter((id) => program.steps[id ?? -1]?.result.kind === 'ciphertext');
    return {
      label: `${label} × ${encrypted.length}`,
      amount: total(encrypted.map((id) => steps[id ?? -1]?.bytes ?? 0)),
      tone: 'ciphertext',
    };
  };
  const inputs = program.steps
    .filter(({ op }) => op === 'load' || op.startsWith('encrypt'))
    .map((step) => step.id);
  const costs = [
    ciphertexts('inputs', inputs),
    ciphertexts(
      'outputs',
      program.outputs.map((output) => output.step),
    ),
    ...KEYS.map(([kind, label]): Cost => ({
      label,
      amount: keys[kind].present ? keys[kind].bytes : 0,
      tone: kind === 'secret' ? 'secret' : 'neutral',
    })),
  ];
  return costs.filter((cost) => cost.amount > 0);
}
