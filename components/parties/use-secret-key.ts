import { useEffect, useState } from 'react';
import { fingerprint } from '../../formats/parameters/facts.ts';
import { app, useFileFacts, useKeySets, useRun } from '../../state/app.ts';
import { activeSet } from '../../state/key-sets.ts';
import { hasSecret } from '../../state/keys/rows.ts';
import { hasKeyFor } from '../../state/parties.ts';
import type { ReplySummary, RequestSummary } from '../../workers/messages.ts';

type Summary = RequestSummary | ReplySummary;

/** Whether the secret key of a message is here or, with none, that of the script. Null while that is not known. */
export function useSecretKey(message: Summary | undefined): boolean | null {
  const sets = useKeySets((state) => state.sets);
  const facts = useFileFacts((state) => state.facts);
  const program = useRun((run) => run.analysis?.program);
  const [answer, setAnswer] = useState<{ message: Summary; found: boolean } | null>(null);
  useEffect(() => {
    let current = true;
    if (message)
      hasKeyFor(app, message).then(
        (found) => current && setAnswer({ message, found }),
        () => current && setAnswer(null),
      );
    return () => void (current = false);
  }, [message, sets, facts]);
  if (message) return answer?.message === message ? answer.found : null;
  return program ? hasSecret(program, activeSet(sets, fingerprint(program.parameters))) : null;
}
