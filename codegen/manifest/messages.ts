import { galoisElement } from '../../formats/parameters/galois.ts';
import type { KeyKind } from '../../formats/parameters/model.ts';
import { KEY_FILES } from '../plan/keys.ts';
import type { ExportPlan, Transfer } from '../plan/model.ts';
import type { MessageSizes } from '../project.ts';
import { ciphertextForms, type ByteForm, keyForms, sizeOf } from './shapes.ts';

/** The most that a ticket may take. */
export const TICKET_BYTES = 128;
const ID_DIGITS = 16;

/** One SEAL object of a message: its file in an exchange folder, and the name of its forms. */
export interface MessagePart {
  file: string;
  shape: string;
}

/** A message is a line of text, its ticket, and then these objects one after the other. */
export interface Messages {
  keys: MessagePart[];
  request: MessagePart[];
  reply: MessagePart[];
  shapes: Record<string, ByteForm[]>;
}

export function messagesOf(plan: ExportPlan, kinds: readonly KeyKind[]): Messages {
  const { parameters, keys, galoisSteps } = plan;
  const elements = keys.galoisElements ?? galoisSteps.map((step) => galoisElement(parameters.degree, step));
  const shapes: Messages['shapes'] = {};
  for (const kind of kinds)
    if (kind !== 'secret') shapes[KEY_FILES[kind]] = keyForms(parameters, kind, elements);

  const partOf = ({ node, file }: Transfer, scale: number | null): MessagePart => {
    const { level, size, ntt } = node.result;
    const shape = `ciphertext of ${size} parts at level ${level}${scale ? ` and scale ${scale}` : ''}${ntt ? ', in NTT form' : ''}`;
    shapes[shape] ??= ciphertextForms(parameters, { ...node.result, scale });
    return { file, shape };
  };
  return {
    keys: plan.keysOf.server.map((kind) => ({ file: KEY_FILES[kind], shape: KEY_FILES[kind] })),
    request: plan.request.map((transfer) => partOf(transfer, transfer.node.result.scale)),
    // A sum takes the scale of its first term, and those of the others may differ in the last digit.
    reply: plan.reply.map((transfer) => partOf(transfer, null)),
    shapes,
  };
}

/** `seeds` says whether the client can send what it makes in seeded form. */
export function sizesOf(plan: ExportPlan, seeds: boolean): MessageSizes {
  const { shapes, keys, request, reply } = messagesOf(plan, plan.keysOf.server);
  const bytesOf = ({ shape }: MessagePart, isSeeded = false): number =>
    sizeOf(shapes[shape]?.at(isSeeded ? -1 : 0) ?? []);
  const uploaded = ({ file }: MessagePart): number | undefined =>
    plan.keys.attachments.find(({ path }) => path.endsWith(file))?.bytes.length;
  // A ticket is the protocol, each id after a space or dash, and a line break.
  const total = (ids: number, objects: number[]): number =>
    objects.reduce((sum, bytes) => sum + bytes, plan.protocol.length + ids * (1 + ID_DIGITS) + 1);
  return {
    keys: total(
      1,
      keys.map((part) => uploaded(part) ?? bytesOf(part, seeds)),
    ),
    request: total(
      2,
      request.map((part, index) => bytesOf(part, plan.request[index]?.node.seeded)),
    ),
    reply: total(
      2,
      reply.map((part) => bytesOf(part)),
    ),
  };
}

/** A service bounds a body and its cache by these. The first of a part's forms is its largest. */
export function mostBytesOf({ shapes, keys, request }: Messages): Record<'keys' | 'request', number> {
  const most = (parts: MessagePart[]): number =>
    parts.reduce((sum, { shape }) => sum + sizeOf(shapes[shape]?.[0] ?? []), TICKET_BYTES);
  return { keys: most(keys), request: most(request) };
}
