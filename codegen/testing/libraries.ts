import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { Project } from '../index.ts';
import { writeProject } from './projects.ts';

/** A JavaScript export's client and server, in this process. `run` gives each output as a flat list. */
export async function librariesOf(project: Project) {
  const folder = writeProject(project);
  const load = (side: string, file = `${side}.js`) => {
    const path = join(folder, project.split ? side : '', file);
    return createRequire(path)(path);
  };
  const [client, server] = [await load('client').Client.create(), await load('server').Server.create()];
  const session = server.loadKeys(client.evaluationKeys());
  const run = (inputs) => {
    const outputs = client.decrypt(server.run(session, client.encrypt(inputs)), inputs);
    return Object.fromEntries(Object.entries(outputs).map(([name, values]) => [name, [values].flat(4)]));
  };
  return {
    client,
    server,
    session,
    run,
    inputNames: Object.keys(load('client', 'inputs.json')),
    isRefusal: (error) => error instanceof load('client', 'messages.js').Refusal,
    [Symbol.dispose]: () => [session, server, client].forEach((each) => each[Symbol.dispose]()),
  };
}
