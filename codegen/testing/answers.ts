import { createEngine } from '../../engine/engine.ts';
import type { Files, Scalar } from '../../formats/common/values.ts';

export interface ExpectedOutput {
  name: string;
  values: Scalar[];
  within: number;
}

/** What the engine decrypts. It must find every output right. */
export async function engineAnswers(text: string, files: Files = new Map()): Promise<ExpectedOutput[]> {
  const engine = createEngine();
  const report = await engine.run({ text, files, keys: null });
  engine.dispose();
  return report!.outputs.map(({ name, status, values, tolerance }) => {
    if (status !== 'correct' && status !== 'unchecked')
      throw new Error(`In the engine, ${name} is ${status}`);
    return { name, values: values!, within: tolerance };
  });
}

function agrees(text: string, wanted: Scalar | undefined, within: number) {
  if (within === 0) return text === String(wanted);
  return Math.abs(JSON.parse(text) - Number(wanted)) <= within;
}

/** The printed lines that differ from the answers, and the answers that have no line. Empty where all agree. */
export function disagreements(printed: string, answers: ExpectedOutput[]) {
  const lines = printed.split('\n').filter((line) => line !== '');
  const wrong = answers.flatMap(({ name, values, within }, index) => {
    const [, printedName, list = ''] = /^(\S+) = \[(.*)\]$/u.exec(lines[index] ?? '') ?? [];
    const items = list.split(', ');
    const right =
      printedName === name &&
      items.length === values.length &&
      items.every((item, at) => agrees(item, values[at], within));
    return right ? [] : [`${lines[index]?.slice(0, 200)}, not ${name} = [${values.slice(0, 8).join(', ')}]`];
  });
  return [...wrong, ...lines.slice(answers.length)];
}
