import { signed, unsigned } from './binary.ts';

const none = (): number[] => [];
const index = (operand: string): number[] => unsigned(Number(operand));
const constant = (operand: string): number[] => signed(BigInt(operand));
const noResult = (): number[] => [0x40];
const aligned =
  (bytes: number) =>
  (offset: string): number[] => [Math.log2(bytes), ...index(offset)];

const INSTRUCTIONS: Readonly<Record<string, [opcode: number, operand: (text: string) => number[]]>> = {
  block: [0x02, noResult],
  if: [0x04, noResult],
  end: [0x0b, none],
  br: [0x0c, index],
  br_if: [0x0d, index],
  return: [0x0f, none],
  call: [0x10, index],
  // Through the module's only table.
  call_indirect: [0x11, (type) => [...index(type), 0]],
  'local.get': [0x20, index],
  'local.set': [0x21, index],
  'local.tee': [0x22, index],
  'global.set': [0x24, index],
  'i32.load': [0x28, aligned(4)],
  'i64.load32_u': [0x35, aligned(4)],
  'i64.store': [0x37, aligned(8)],
  'i32.const': [0x41, constant],
  'i64.const': [0x42, constant],
  'i32.eqz': [0x45, none],
  'i32.eq': [0x46, none],
  'i32.ne': [0x47, none],
  'i32.le_s': [0x4c, none],
  'i64.eqz': [0x50, none],
  'i32.add': [0x6a, none],
  'i32.sub': [0x6b, none],
  'f64.div': [0xa3, none],
};

/** From WebAssembly's text format, with a semicolon between instructions and a bare number for an offset. */
export function assemble(text: string): Buffer {
  const lines = text.split(';').filter((line) => line.trim() !== '');
  return Buffer.from(
    lines.flatMap((line) => {
      const [name = '', operand = '0'] = line.trim().split(' ');
      const instruction = INSTRUCTIONS[name];
      if (!instruction) throw new Error(`The linker knows no instruction ${name}.`);
      return [instruction[0], ...instruction[1](operand)];
    }),
  );
}
