import { lazy, type ReactNode } from 'react';
import { ResultsPanel, VerdictMark } from '../components/results/ResultsPanel.tsx';
import { HistoryButtons } from '../components/steps/HistoryButtons.tsx';
import { RunBar } from '../components/steps/RunBar.tsx';
import { StepsPanel } from '../components/steps/StepsPanel.tsx';
import { Boundary } from '../components/ui/Boundary.tsx';
import { Button } from '../components/ui/Button.tsx';
import { Loading } from '../components/ui/display.tsx';
import { Tabs } from '../components/ui/Tabs.tsx';
import { app, useView, useWorkspaces } from '../state/app.ts';
import { showCompute, showSee, showSide } from '../state/view.ts';
import { PaneBar } from './PaneBar.tsx';
import styles from './Sandbox.module.css';
import { Splitter } from './Splitter.tsx';

const ScriptEditor = lazy(async () => ({
  default: (await import('../components/editor/ScriptEditor.tsx')).ScriptEditor,
}));
const CodePanel = lazy(async () => ({
  default: (await import('../components/code/CodePanel.tsx')).CodePanel,
}));
const LessonPanel = lazy(async () => ({
  default: (await import('../components/lessons/LessonPanel.tsx')).LessonPanel,
}));
const Inspector = lazy(async () => ({
  default: (await import('../components/results/Inspector.tsx')).Inspector,
}));
const PlotsPanel = lazy(async () => ({
  default: (await import('../components/plots/PlotsPanel.tsx')).PlotsPanel,
}));

// Its figures come from the first run, so it has little to show before that.
const SetUp = lazy(async () => ({
  default: (await app.firstResult.then(() => import('./SetUp.tsx'))).SetUp,
}));

function SetUpColumn(): ReactNode {
  return (
    <div className={styles.setup}>
      <Boundary name="The set-up" fallback={<Loading>Choosing parameters and keys…</Loading>}>
        <SetUp />
      </Boundary>
    </div>
  );
}

function LessonColumn(): ReactNode {
  const sideTab = useView((view) => view.sideTab);
  return (
    <Tabs
      label="Lesson and set-up"
      value={sideTab}
      onChange={(tab) => showSide(app, tab)}
      tabs={[
        { value: 'lesson', label: 'Lesson', content: <LessonPanel />, keep: true },
        { value: 'setup', label: 'Set up', content: <SetUpColumn /> },
      ]}
    />
  );
}

function ComputeColumn(): ReactNode {
  const computeTab = useView((view) => view.computeTab);
  const opened = useWorkspaces((workspaces) => workspaces.opened);
  return (
    <Tabs
      label="Views of the computation"
      value={computeTab}
      onChange={(tab) => showCompute(app, tab)}
      actions={<HistoryButtons />}
      tabs={[
        { value: 'steps', label: 'Steps', content: <StepsPanel key={opened} /> },
        { value: 'script', label: 'Script', content: <ScriptEditor /> },
      ]}
    />
  );
}

function SeeColumn(): ReactNode {
  const seeTab = useView((view) => view.seeTab);
  return (
    <Tabs
      label="Views of the result"
      value={seeTab}
      onChange={(tab) => showSee(app, tab)}
      tabs={[
        { value: 'result', label: 'Result', mark: <VerdictMark />, content: <ResultsPanel /> },
        { value: 'inspect', label: 'Inspect', content: <Inspector /> },
        { value: 'plots', label: 'Plots', content: <PlotsPanel /> },
        { value: 'code', label: 'Code', content: <CodePanel /> },
      ]}
    />
  );
}

function skipToSteps(): void {
  document.querySelector<HTMLElement>(`.${styles.compute} [role=tab][aria-selected=true]`)?.focus();
}

/** Left to right: set up, compute, see. */
export function Sandbox({ withLesson }: { withLesson: boolean }): ReactNode {
  const pane = useView((view) => view.pane);
  return (
    <main className={styles.sandbox} data-pane={pane} data-lesson={withLesson}>
      <h1 className="sr-only">Ringside, a sandbox for homomorphic encryption</h1>
      <Button className={styles.skip} onClick={skipToSteps}>
        Skip to the steps
      </Button>
      <section aria-label={withLesson ? 'Lesson and set-up' : 'Set up'} className={styles.side}>
        {withLesson ? <LessonColumn /> : <SetUpColumn />}
        <Splitter key={String(withLesson)} label="Width of the left column" edge="right" />
      </section>
      <section aria-label="Compute" className={styles.compute}>
        <ComputeColumn />
      </section>
      <section aria-label="See" className={styles.see}>
        <SeeColumn />
        <Splitter label="Width of the right column" edge="left" />
      </section>
      <div className={styles.status}>
        <Boundary name="The state of the run">
          <RunBar />
        </Boundary>
      </div>
      <PaneBar withLesson={withLesson} />
    </main>
  );
}
