import { FileUp } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { app, useFileFacts, useFiles } from '../../state/app.ts';
import { sourcesIn } from '../../state/intake/samples.ts';
import { firstTrial, fittingFor } from '../../state/intake/trial.ts';
import { runModel } from '../../state/intake/use.ts';
import { bringFiles } from '../../state/setup-dialogs.ts';
import type { Finding } from '../../workers/files/findings.ts';
import { Button } from '../ui/Button.tsx';
import { Callout } from '../ui/display.tsx';
import { Select } from '../ui/fields.tsx';
import styles from './model.module.css';
import { pickFiles } from './pick.ts';
import { TrialForm } from './TrialForm.tsx';
import { useTask } from './useTask.ts';

interface ModelTrialProps {
  found: Finding & { kind: 'model' };
  /** The files that came with it. */
  all: readonly Finding[];
  onClose: () => void;
}

const MOST_ATTACHED = 4;

/** Asks for a file, and offers those of the open workspace that may be it. */
function Request({ look, children }: { look: 'table' | 'model'; children: ReactNode }): ReactNode {
  const files = useFiles((state) => state.files);
  const facts = useFileFacts((state) => state.facts);
  const attached = [...files].filter(([name, bytes]) =>
    look === 'table' ? facts.get(bytes)?.look === look : name.endsWith('.data'),
  );
  return (
    <div className={styles.request}>
      <p>{children}</p>
      <div>
        <Button variant="primary" icon={FileUp} onClick={() => pickFiles()}>
          {look === 'table' ? 'Choose sample data' : 'Choose the weights'}
        </Button>
        {attached.slice(0, MOST_ATTACHED).map(([name, bytes]) => (
          // A File takes no shared memory, and ours is never shared.
          <Button key={name} onClick={() => bringFiles(app, [new File([bytes as BlobPart], name)])}>
            Use {name}
          </Button>
        ))}
      </div>
    </div>
  );
}

/** From a model that can run to its first answer. */
export function ModelTrial({ found, all, onClose }: ModelTrialProps): ReactNode {
  const { name, model } = found;
  const sources = useMemo(() => all.flatMap(sourcesIn), [all]);
  const [chosen, setChosen] = useState<string | null>(null);
  const task = useTask();
  const source =
    sources.find(({ title }) => title === chosen) ??
    sources.find((each) => fittingFor(model, firstTrial(model, each))) ??
    sources.at(-1);
  if (model.missingFiles.length > 0)
    return <Request look="model">Drop {model.missingFiles[0]} here too.</Request>;
  if (!source)
    return (
      <Request look="table">
        To run it, drop some rows of its input here: a table or a NumPy file. They also show the ranges that
        its layers reach.
      </Request>
    );

  const needed = all.filter((file) => file === found || file.kind === 'weights' || file.name === source.file);
  const run = (text: string): void => task.start(() => runModel(app, name, text, needed).then(onClose));
  return (
    <section aria-label="Sample data" className={styles.trial}>
      <div className={styles.source}>
        <h3>Sample data</h3>
        <Select
          aria-label="File of the samples"
          value={source.title}
          options={sources.map(({ title }) => ({ value: title, label: title }))}
          onChange={setChosen}
        />
        <Button icon={FileUp} onClick={() => pickFiles()}>
          Another file
        </Button>
      </div>
      <TrialForm key={source.title} file={name} model={model} source={source} onRun={run} />
      {task.error && (
        <Callout tone="danger" role="alert">
          {task.error}
        </Callout>
      )}
    </section>
  );
}
