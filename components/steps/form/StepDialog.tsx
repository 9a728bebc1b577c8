import { type ReactNode, type SyntheticEvent, useId, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import {
  type Candidate,
  type StepDraft,
  newDraft,
  readDraft,
  rewriteStep,
  writeDraft,
} from '../../../editing/edits/steps-form.ts';
import { freshName, nameProblem, takenNames } from '../../../editing/edits/steps-names.ts';
import { binds, nameOf, type ScriptRow, type Rows, valueNames } from '../../../editing/edits/steps-rows.ts';
import { findTemplate, FORMULA, type Template } from '../../../editing/edits/steps-templates.ts';
import { lastStep, reportedRows } from '../../../editing/edits/steps.ts';
import { app, useRun, useScript, useStepList } from '../../../state/app.ts';
import { addStep, saveStep, type StepForm } from '../../../state/step-editing.ts';
import { type StepListFacts, type RowFacts, rowsOfScript } from '../../../state/step-facts.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { Badge, Callout } from '../../ui/display.tsx';
import { Checkbox, Field, TextInput } from '../../ui/fields.tsx';
import { Source } from '../Source.tsx';
import { DraftFields } from './DraftFields.tsx';
import { Palette, schemesText } from './Palette.tsx';
import styles from './StepDialog.module.css';

const close = (): void => useStepList.setState({ form: null });

function kindOf(name: string, facts: RowFacts | undefined): Candidate['kind'] {
  if (facts?.value?.name !== name) return null;
  const { kind } = facts.value;
  return kind === 'data' || kind === 'client' ? 'data' : (facts.result?.result.kind ?? null);
}

/** The names that the step can see, oldest first. */
function candidatesFor(rows: Rows, form: StepForm, facts: StepListFacts): Candidate[] {
  const key = 'edit' in form ? form.edit : (form.after ?? lastStep(rows)?.key);
  const place = rows.rows.findIndex((row) => row.key === key);
  const seen = new Map<string, Candidate>();
  for (const row of rows.rows.slice(0, 'edit' in form ? place : place + 1)) {
    for (const name of valueNames(row).filter((one) => binds(row, one))) {
      seen.delete(name);
      seen.set(name, { name, kind: kindOf(name, facts.rows.get(row.key)) });
    }
  }
  return [...seen.values()];
}

function firstDraft(rows: Rows, row: ScriptRow | undefined, candidates: Candidate[]): StepDraft {
  if (row?.statement.kind === 'binding') return readDraft(rows.text, row.statement.value);
  return newDraft(findTemplate('encrypt') ?? FORMULA, candidates);
}

function written(draft: StepDraft): string | null {
  try {
    return writeDraft(draft);
  } catch {
    // Each field says what it lacks.
    return null;
  }
}

function About({ template }: { template: Template }): ReactNode {
  const scheme = useRun((state) => state.analysis?.scheme);
  const chosen = useRun((state) => state.analysis?.choices.some((choice) => choice.setting === 'scheme'));
  const follows = chosen && template.schemes.includes('ckks');
  return (
    <>
      <div className={styles.about}>
        <h3 className="mono">{template.title}</h3>
        {template.shape !== 'bare' && (
          <Badge>
            {template.shape === 'call' ? 'SEAL call' : template.group === 'Data' ? 'cleartext' : 'formula'}
          </Badge>
        )}
        <p className="muted">{template.help}</p>
      </div>
      {scheme && !template.schemes.includes(scheme) && (
        <Callout tone={follows ? 'neutral' : 'warning'}>
          This needs {schemesText(template).replace(', ', ' or ')}
          {follows ? ', so the scheme will change to it.' : `, and the script uses ${scheme.toUpperCase()}.`}
        </Callout>
      )}
    </>
  );
}

/** Adds or edits a step without any code: pick it on the left, fill it in on the right. */
export function StepDialog({ form, facts }: { form: StepForm; facts: StepListFacts }): ReactNode {
  const id = useId();
  const fields = useRef<HTMLFormElement>(null);
  const rows = rowsOfScript(useScript((state) => state.script));
  const scheme = useRun((state) => state.analysis?.scheme ?? null);
  const row = rows.rows.find(({ key }) => 'edit' in form && key === form.edit);
  const candidates = candidatesFor(rows, form, facts);
  const [draft, setDraft] = useState(() => firstDraft(rows, row, candidates));
  // What was filled in for each kind of step, so that a look at another kind loses nothing.
  const [filled, setFilled] = useState(row ? [draft] : []);
  const [typedName, setName] = useState(row && nameOf(row));
  const [ticked, setTicked] = useState(row && reportedRows(rows).has(row));
  const [tried, setTried] = useState(false);

  const { template } = draft;
  const name = typedName?.trim() ?? freshName(takenNames(rows), template.names);
  const isOutput = ticked ?? (template.group !== 'Inputs' && template.group !== 'Data');
  const badName = nameProblem(rows, name, row);
  const source = written(draft);

  function choose(next: Template, final: boolean): void {
    flushSync(() => {
      if (next !== template) setDraft(newDraft(next, candidates, filled));
      setTried(false);
    });
    if (!final) return;
    // An input's list of earlier values may vanish once their kinds are known, and would take the focus along.
    const numbers = next.group === 'Inputs' ? fields.current?.querySelector('textarea') : null;
    (numbers ?? fields.current?.querySelector<HTMLElement>('textarea, select, input'))?.focus();
  }

  function fillIn(next: StepDraft): void {
    setDraft(next);
    setFilled([...filled.filter((other) => other.template !== next.template), next]);
  }

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    setTried(true);
    if (source === null || badName) return;
    if (row?.statement.kind === 'binding')
      saveStep(app, row, rewriteStep(rows.text, row.statement.value, draft), name, isOutput);
    else addStep(app, `${name} = ${source}`, isOutput, 'after' in form ? form.after : null);
    close();
  }

  const footer = (
    <>
      <code className={styles.preview}>
        {name} = {source === null ? '…' : <Source text={source} />}
      </code>
      <Button onClick={close}>Cancel</Button>
      <Button type="submit" form={id} variant="primary">
        {row ? 'Save' : 'Add'}
      </Button>
    </>
  );

  return (
    <Dialog wide title={row ? `Edit ${nameOf(row)}` : 'Add a step'} onClose={close} footer={footer}>
      <div className={styles.columns}>
        <Palette chosen={template} scheme={scheme} onChoose={choose} />
        <form ref={fields} id={id} className={styles.form} onSubmit={submit}>
          <About template={template} />
          <DraftFields
            draft={draft}
            candidates={candidates}
            scheme={scheme}
            strict={tried}
            onChange={fillIn}
          />
          <Field label="Name" error={badName}>
            <TextInput
              mono
              value={typedName ?? name}
              aria-invalid={badName !== null}
              onChange={(event) => setName(event.target.value)}
            />
          </Field>
          <Checkbox checked={isOutput} onChange={setTicked}>
            Show it as an output
          </Checkbox>
        </form>
      </div>
    </Dialog>
  );
}
