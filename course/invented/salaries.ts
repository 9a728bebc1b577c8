import { seeded } from './random.ts';

const BASE_PAY = [
  ['Support', 38_000],
  ['Sales', 47_000],
  ['Design', 55_000],
  ['Engineering', 64_000],
] as const;

/** An invented payroll, as CSV. */
export function inventSalaries(people: number): string {
  const random = seeded(1978);
  const rows = Array.from({ length: people }, (_, index) => {
    const [team, base] = BASE_PAY[Math.floor(random() * BASE_PAY.length)] ?? BASE_PAY[0];
    const years = Math.floor(25 * random() ** 2);
    const salary = 100 * Math.round((base * (1 + 0.03 * years) * (0.9 + 0.2 * random())) / 100);
    return [index + 1, team, years, salary].join(',');
  });
  return ['employee,team,years,salary', ...rows, ''].join('\n');
}
