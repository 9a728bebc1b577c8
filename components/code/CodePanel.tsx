import { Download, FileCode, FileLock, TriangleAlert } from 'lucide-react';
import { lazy, type ReactNode, useEffect, useMemo } from 'react';
import type { Project, ProjectFile } from '../../codegen/project.ts';
import { describeSizes } from '../../codegen/sizes.ts';
import type { Program } from '../../compiler/program.ts';
import { formatBytes } from '../../formats/common/units.ts';
import { counted } from '../../formats/common/words.ts';
import { app, useRun, useSelection } from '../../state/app.ts';
import { followCode, zipProject } from '../../state/code.ts';
import { notifyError } from '../../state/notices.ts';
import { selectStep } from '../../state/selection.ts';
import { Boundary } from '../ui/Boundary.tsx';
import { Button } from '../ui/Button.tsx';
import { CopyButton } from '../ui/CopyButton.tsx';
import { Callout, Empty, Loading } from '../ui/display.tsx';
import { download } from '../ui/download.ts';
import { Checkbox, Segmented, Select } from '../ui/fields.tsx';
import styles from './CodePanel.module.css';
import { selectedLines, stepAtLine } from './lines.ts';
import { useCode } from './stores.ts';

const CodeView = lazy(async () => ({ default: (await import('./CodeView.tsx')).CodeView }));

const SHAPES = [
  { value: 'whole', label: 'One program' },
  { value: 'split', label: 'Client and server' },
] as const;

function save(project: Project): void {
  zipProject(app, project).then(
    (bytes) => download(`${project.name}.zip`, bytes, 'application/zip'),
    (error: unknown) => notifyError(app, error),
  );
}

/** The start of the function that holds the first step, past the imports. */
function openingOf({ content, steps }: ProjectFile): number {
  const first = Object.values(steps)
    .flat()
    .reduce((least, [line]) => Math.min(least, line), Infinity);
  if (typeof content !== 'string' || first === Infinity) return 1;
  const above = content.split('\n', first);
  return above.findLastIndex((line, index) => /^\S/.test(line) && above[index - 1] === '') + 1;
}

function FileView({ file, program }: { file: ProjectFile; program: Program }): ReactNode {
  const selection = useSelection();
  const marked = useMemo(() => selectedLines(file, program, selection), [file, program, selection]);
  if (typeof file.content !== 'string' || file.secret) {
    return (
      <Empty icon={FileLock} title={file.path}>
        {file.secret ? 'A secret key' : 'A binary file'} of {formatBytes(file.content.length)}. It is in the
        download.
      </Empty>
    );
  }
  const pick = (line: number): void => {
    const step = stepAtLine(file, program, line);
    if (step) selectStep(app, step);
  };
  return (
    <Boundary name="The code">
      <CodeView
        path={file.path}
        language={file.language}
        text={file.content}
        marked={marked}
        opening={openingOf(file)}
        onPick={pick}
      />
    </Boundary>
  );
}

function Warnings({ warnings }: { warnings: readonly string[] }): ReactNode {
  return (
    warnings.length > 0 && (
      <details className={styles.warnings}>
        <summary>
          <TriangleAlert aria-hidden /> <strong>{counted(warnings.length, 'warning')}</strong>{' '}
          <span>{warnings[0]}</span>
        </summary>
        <ul>
          {warnings.map((warning, index) => (
            <li key={index}>{warning}</li>
          ))}
        </ul>
      </details>
    )
  );
}

function Missing(): ReactNode {
  const { busy, failure } = useCode();
  const compiled = useRun((run) => run.analysis !== null);
  if (busy || !compiled) return <Loading>Writing the code…</Loading>;
  return (
    <Empty icon={FileCode} title="No code yet">
      {failure ?? 'The script has no valid parameters. Mend its errors, and the code appears here.'}
    </Empty>
  );
}

function ProjectView(): ReactNode {
  const { made, path, busy, includeSecretKey } = useCode();
  const lagging = useRun((run) => run.status === 'compiling') || busy;
  const selection = useSelection();
  const files = made?.project.files ?? [];
  // Until a file is picked, it is the one that has the selected step.
  const file =
    files.find((each) => each.path === path) ??
    files.find((each) => made && selectedLines(each, made.program, selection).length > 0) ??
    files[0];
  if (!made || !file) return <Missing />;
  const { project, program, hasSecretKey } = made;
  const text = typeof file.content === 'string' && !file.secret ? file.content : null;
  return (
    <>
      <div className={styles.row}>
        <Select
          aria-label="File"
          className="mono"
          value={file.path}
          options={project.files.map((each) => ({ value: each.path, label: each.path }))}
          onChange={(next) => useCode.setState({ path: next })}
        />
        <CopyButton text={text ?? ''} disabled={text === null || lagging} />
        <Button icon={Download} disabled={lagging} onClick={() => save(project)}>
          Download
        </Button>
      </div>
      <p className={styles.sizes}>{describeSizes(project)}</p>
      {hasSecretKey && (
        <div className={styles.secret}>
          <Callout tone="secret">
            <Checkbox
              checked={includeSecretKey}
              onChange={(checked) => useCode.setState({ includeSecretKey: checked })}
            >
              Put my secret key in the download. Whoever has it can decrypt.
            </Checkbox>
          </Callout>
        </div>
      )}
      <div className={styles.view}>
        <FileView file={file} program={program} />
      </div>
      <Warnings warnings={project.warnings} />
    </>
  );
}

export function CodePanel(): ReactNode {
  const { targets, target, split, busy } = useCode();
  useEffect(() => followCode(app), []);
  return (
    <div aria-busy={busy} className={styles.panel}>
      <div className={styles.row}>
        <Select
          aria-label="Language"
          value={target}
          options={targets}
          onChange={(next) => useCode.setState({ target: next, path: '' })}
        />
        <Segmented
          label="Shape"
          value={split ? 'split' : 'whole'}
          options={SHAPES}
          onChange={(shape) => useCode.setState({ split: shape === 'split', path: '' })}
        />
      </div>
      <ProjectView />
    </div>
  );
}
