import { existsSync } from 'node:fs';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { onFreePort } from '../serve/free-port.ts';

interface ServeOptions {
  host: string;
  port: number;
}

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535)
    throw new InvalidArgumentError('A port is a whole number from 0 to 65535.');
  return Number(text);
}

function parseHost(text: string): string {
  // Node would take an empty host for every interface.
  if (text.trim() === '') throw new InvalidArgumentError('The address is empty.');
  return text;
}

async function serve({ host, port }: ServeOptions, command: Command): Promise<void> {
  // "#site" is mapped in package.json, so the source and the bundle find the same folder.
  const page = fileURLToPath(import.meta.resolve('#site'));
  if (!existsSync(page))
    command.error('error: The page is not built yet. Run `npm run build`, or `npm start`.', { exitCode: 2 });

  const { serveSite } = await import('../serve/server.ts');
  const { greeting, listenFailure } = await import('../serve/messages.ts');
  const site = dirname(page);
  const listen = (at: number): Promise<Server> => serveSite(site, host, at);
  const isAskedFor = command.getOptionValueSource('port') !== 'default';
  const server = await (isAskedFor ? listen(port) : onFreePort(port, listen)).catch((error: unknown) =>
    command.error(`error: ${listenFailure(error, host, port)}`, { exitCode: 2 }),
  );
  const address = server.address() as AddressInfo;
  if (!isAskedFor && address.port !== port)
    console.error(
      `Port ${port} is in use, so this is on ${address.port}. A browser keeps each port's workspaces apart.`,
    );
  console.log(greeting(address));
}

export function register(program: Command): void {
  program
    .command('serve')
    .description('serve the page to this computer, or with --host to a room')
    .addOption(
      new Option('--host [address]', 'the address to listen on; alone, all of them')
        .default('127.0.0.1')
        .preset('0.0.0.0')
        .argParser(parseHost),
    )
    .option('--port <number>', 'the port; 0 takes a free one', parsePort, 7464)
    .action(serve);
}
