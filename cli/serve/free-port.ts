const MOST_TRIES = 20;

/** Listens on the first free port from `first` on. Where none is, it rejects with the first one's error. */
export async function onFreePort<Server>(
  first: number,
  listen: (port: number) => Promise<Server>,
): Promise<Server> {
  let refusal: unknown;
  for (let port = first; port < first + MOST_TRIES; port += 1) {
    try {
      return await listen(port);
    } catch (error) {
      refusal ??= error;
      if (!(error instanceof Error && 'code' in error && error.code === 'EADDRINUSE')) break;
    }
  }
  throw refusal;
}
