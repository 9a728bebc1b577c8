import { MESSAGES } from '../../print/shared.ts';

export const SERVER_SOURCE = `
/** One client's evaluation keys, ready for any number of its requests. */
export type Session = Tools & { keyId: string };

export class Server {
  #toolkit«: Toolkit»;

  /** Sets SEAL up and encodes the weights. */
  static async create()«: Promise<Server>» {
    return new Server(await Toolkit.create(MANIFEST.server, await readTensors(MANIFEST.server)));
  }

  «private »constructor(toolkit«: Toolkit») {
    this.#toolkit = toolkit;
  }

  /** Takes what a client's \`evaluationKeys\` gives. Dispose of the session to free them. */
  loadKeys(evaluationKeys«: Uint8Array»)«: Session» {
    const { keyId, files } = unpack(evaluationKeys, MANIFEST.keys);
    return { ...withKeys(this.#toolkit, files), keyId };
  }

  /** Gives the reply to a request. */
  run(session«: Session», request«: Uint8Array»)«: Uint8Array» {
    const { id, keyId, files } = unpack(request, MANIFEST.request);
    if (keyId !== session.keyId) throw new Refusal('${MESSAGES.otherKeys}');
    using inputs = disposable«<Ciphertext>»([]);
    for (const part of Object.values(files)) {
      inputs.push(load(new seal.Ciphertext(), session.context, part));
    }
    return pack(id, compute(session, inputs));
  }

  [Symbol.dispose]()«: void» {
    this.#toolkit.handles.dispose();
  }
}`;

export const WORKER_SOURCE = `
export type Job = { id: string; keys: Uint8Array; request: Uint8Array };

export type Answer = { status: number; body: Uint8Array | string; worn?: boolean };

const server = await Server.create();
/** By the digest of their keys, the least recently used first. */
const sessions = new Map«<string, Session>»();
let failures = 0;

function answer({ id, keys, request }«: Job»)«: Answer» {
  if (keys.length > 0 && hash('sha256', keys) !== id) {
    throw new Refusal('the id is not the SHA-256 digest of the keys');
  }
  const session = sessions.get(id) ?? (keys.length > 0 ? server.loadKeys(keys) : undefined);
  if (!session) return { status: 428, body: 'these keys are not here: send them with the request' };
  sessions.delete(id);
  sessions.set(id, session);
  for (const [oldest, dropped] of sessions) {
    if (sessions.size <= workerData.maxKeys) break;
    sessions.delete(oldest);
    dropped[Symbol.dispose]();
  }
  return { status: 200, body: server.run(session, request) };
}

parentPort?.on('message', (job«: Job») => {
  try {
    parentPort?.postMessage(answer(job));
  } catch (error) {
    // Each of SEAL's exceptions leaks some of its stack, and a trap can leave its memory damaged.
    const cause = error instanceof Refusal ? error.cause : error;
    if (cause instanceof Error) throw error;
    if (cause) failures += 1;
    parentPort?.postMessage({ status: 400, body: describe(error), worn: failures >= 50 });
  }
});
parentPort?.postMessage('ready');`;

export function serviceSource(extension: string): string {
  return `
export type ServiceOptions = { maxKeys: number; maxQueue: number; origin?: string };

const TOO_LARGE = "${MESSAGES.tooLarge}";

/** Gives a function that has the worker answer one job after another, and replaces it as needed. */
async function startWorker(maxKeys«: number»)«: Promise<(job: Job) => Promise<Answer>>» {
  const start = async () => {
    const made = new Worker(new URL('worker.${extension}', import.meta.url), { workerData: { maxKeys } });
    await once(made, 'message');
    made.unref();
    return made;
  };
  let worker = await start();
  let last«: Promise<unknown>» = Promise.resolve();
  const send = async (job«: Job»)«: Promise<Answer>» => {
    worker.postMessage(job);
    const [answer] = await once(worker, 'message').catch((error) => {
      console.error(error);
      return [{ status: 500, body: 'SEAL stopped', worn: true }];
    });
    if (answer.worn) worker = await worker.terminate().then(start);
    return answer;
  };
  return (job) => {
    const answer = last.then(() => send(job));
    last = answer.catch(() => {});
    return answer;
  };
}

/** It keeps nothing but a cache of keys, so copies can stand behind a load balancer. */
export async function createService({ maxKeys, maxQueue, origin }«: ServiceOptions»)«: Promise<Hono>» {
  const ask = await startWorker(maxKeys);
  const maxSize = MANIFEST.mostBytes.keys + MANIFEST.mostBytes.request;
  const isLocal = (page«: string») => /^https?:\\/\\/(localhost|127\\.0\\.0\\.1)(:\\d+)?$/.test(page);
  const onError = () => new Response(TOO_LARGE, { status: 413 });
  let queued = 0;

  const app = new Hono();
  app.use(cors({ origin: origin ?? ((page) => (isLocal(page) ? page : null)) }));
  app.get('/health', (c) => c.json({ status: 'ok', protocol: MANIFEST.protocol, queued }));
  app.use('/run/*', async (c, next) => {
    if (queued >= maxQueue) return c.text('the queue is full', 503, { 'Retry-After': '1' });
    queued += 1;
    return next().finally(() => (queued -= 1));
  });
  app.post('/run/:id', bodyLimit({ maxSize, onError }), async (c) => {
    const body = new Uint8Array(await c.req.arrayBuffer());
    const [id, length] = [c.req.param('id'), Number(c.req.query('keys') ?? 0)];
    const [keys, request] = [body.subarray(0, length), body.subarray(length)];
    unpack(request, MANIFEST.request);
    const answer = await ask({ id, keys, request });
    return new Response(answer.body« as Uint8Array<ArrayBuffer>», { status: answer.status });
  });
  app.onError((error, c) => {
    const isCut = 'code' in error && error.code === 'ECONNRESET';
    return c.text(error.message, error instanceof Refusal || isCut ? 400 : 500);
  });
  return app;
}`;
}
