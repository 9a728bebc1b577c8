import { Check, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ArraySummary } from '../../formats/numpy/array.ts';
import { app } from '../../state/app.ts';
import { addArray } from '../../state/intake/use.ts';
import type { Finding } from '../../workers/files/findings.ts';
import { Button } from '../ui/Button.tsx';
import { Badge } from '../ui/display.tsx';
import styles from './intake.module.css';

const MOST_SHOWN = 50;

function ArrayLine({
  file,
  array: { member, type, shape, problem },
}: {
  file: Finding;
  array: ArraySummary;
}): ReactNode {
  const [added, setAdded] = useState<string | null>(null);
  const size = `[${shape.join(', ')}] of ${type}`;
  return (
    <div className={styles.head}>
      <p className={styles.name}>
        {member} {problem === null && (member === null ? size : <span className="muted">{size}</span>)}
        {problem && <small className={styles.detail}>{problem}</small>}
      </p>
      {added !== null && (
        <Badge tone="ok" icon={Check}>
          {added}
        </Badge>
      )}
      {added === null && problem === null && (
        <Button
          size="sm"
          variant={member === null ? 'primary' : 'default'}
          icon={Plus}
          aria-label={`Add ${member ?? file.name} as an input`}
          onClick={() => setAdded(addArray(app, file, member))}
        >
          Add as an input
        </Button>
      )}
    </div>
  );
}

export function ArrayList({ file, arrays }: { file: Finding; arrays: ArraySummary[] }): ReactNode {
  return (
    <>
      {arrays.slice(0, MOST_SHOWN).map((array) => (
        <ArrayLine key={array.member} file={file} array={array} />
      ))}
    </>
  );
}
