import { ChevronLeft, ChevronRight, Pause, Play } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import type { Program, Step } from '../../compiler/program.ts';
import type { Report } from '../../engine/report.ts';
import type { Scalar } from '../../formats/common/values.ts';
import { formatCount } from '../../formats/common/words.ts';
import { app, useRun } from '../../state/app.ts';
import { type Flow, flowOf, layerOf, slotsInPlay } from '../../state/packing/flow.ts';
import { linesOf } from '../../state/packing/lines.ts';
import { callText, stepName } from '../../state/step-facts.ts';
import { useInspection } from '../results/use-inspection.ts';
import { Button, IconButton } from '../ui/Button.tsx';
import { CallPicture, effectOf, type PointedSlot, SHOWN_OPERANDS } from './CallPicture.tsx';
import styles from './packing.module.css';

interface MovesProps {
  report: Report;
  program: Program;
  /** A ciphertext of a line's result, with the element in each slot. */
  last: Step;
  elements: Int32Array;
  shape: readonly number[];
  /** The call to begin with, if not the first. */
  start?: Step;
}

const PLAY_MS = 1600;

async function inspectCall(id: number): Promise<Map<number, Scalar[] | null>> {
  const operands = useRun.getState().report?.program?.steps[id]?.operands ?? [];
  const all = await Promise.all(
    [id, ...operands.slice(0, SHOWN_OPERANDS)].map((step) => app.runner.inspect(step)),
  );
  return new Map(all.map(({ step, values }) => [step, values]));
}

interface TransportProps {
  at: number;
  count: number;
  /** False while the call is being decrypted. */
  isShown: boolean;
  onMove: (at: number) => void;
}

function Transport({ at, count, isShown, onMove }: TransportProps): ReactNode {
  const [wantsPlay, setPlaying] = useState(false);
  const isAtEnd = at === count - 1;
  const playing = wantsPlay && !isAtEnd;
  useEffect(() => {
    if (!playing || !isShown) return undefined;
    const timer = setTimeout(() => onMove(at + 1), PLAY_MS);
    return () => clearTimeout(timer);
  }, [playing, isShown, at, onMove]);

  function move(to: number, plays = false): void {
    setPlaying(plays);
    onMove(Math.max(0, Math.min(count - 1, to)));
  }

  return (
    <div className={styles.transport}>
      <Button
        size="sm"
        icon={playing ? Pause : Play}
        onClick={() => move(playing ? at : (at + 1) % count, !playing)}
      >
        {playing ? 'Pause' : 'Play'}
      </Button>
      <IconButton
        size="sm"
        variant="default"
        icon={ChevronLeft}
        label="Previous call"
        onClick={() => move(at - 1)}
      />
      <IconButton
        size="sm"
        variant="default"
        icon={ChevronRight}
        label="Next call"
        onClick={() => move(at + 1)}
      />
      <input
        type="range"
        aria-label="Call"
        min={1}
        max={count}
        value={at + 1}
        onChange={({ target }) => move(Number(target.value) - 1)}
      />
      <span>
        {formatCount(at + 1)} of {formatCount(count)}
      </span>
    </div>
  );
}

function Caption({ flow, call }: { flow: Flow; call: Step }): ReactNode {
  const { program } = flow;
  const layer = layerOf(program, call);
  return (
    <div role="status" className={styles.call}>
      <code>
        {stepName(program, call)} = {callText(program, call)}
      </code>
      <p>
        <b>{effectOf(flow, call)}</b> {call.reason && `Why: ${call.reason}.`}
        {layer?.kind === 'layer' && ` In the layer ${layer.name}.`}
      </p>
    </div>
  );
}

/** Steps through the calls that compute a line, and shows what each does to the slots. */
export function Moves({ report, program, last, elements, shape, start }: MovesProps): ReactNode {
  const flow = useMemo(() => flowOf(program, last, elements), [program, last, elements]);
  const lines = useMemo(
    () => linesOf(slotsInPlay(flow), 3, elements, shape.at(-1) ?? 1),
    [flow, elements, shape],
  );
  const { calls } = flow;
  const [wanted, setWanted] = useState(() =>
    Math.max(
      0,
      calls.findIndex(({ id }) => id >= (start?.id ?? 0)),
    ),
  );
  const [pointed, setPointed] = useState<(PointedSlot & { call: Step }) | null>(null);
  const at = Math.min(wanted, calls.length - 1);
  const asked = calls[at] ?? last;
  const { answer, current, lost } = useInspection(report, asked.id, inspectCall);
  // The call before stays until this one is decrypted, so that the slots slide only once.
  const held = answer?.report === report && !lost ? calls.find(({ id }) => id === answer.index) : undefined;
  const call = held ?? asked;
  return (
    <div className={styles.packing} aria-busy={!current && !lost}>
      <Transport at={at} count={calls.length} isShown={current || lost} onMove={setWanted} />
      <Caption flow={flow} call={call} />
      <CallPicture
        flow={flow}
        call={call}
        shape={shape}
        lines={lines}
        values={(held && answer?.inspection) ?? null}
        pointed={pointed?.call === call ? pointed : null}
        onPoint={(slot) => setPointed({ ...slot, call })}
      />
      <p className={styles.hint}>
        Slots of one colour go into the same element of the result. Grey ones play no part.
        {!flow.isWhole && ' The line has too many calls to follow, and these are its last.'}
      </p>
    </div>
  );
}
