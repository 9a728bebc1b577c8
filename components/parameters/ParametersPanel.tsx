import { ChevronRight, Download, Pin, Sparkles, Upload } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { app, useRun, useScript } from '../../state/app.ts';
import { ALL_AUTO, changeSettings, settingsFor } from '../../state/parameters/actions.ts';
import { type Form, formDiagnostics, readForm } from '../../state/parameters/form.ts';
import { applyFix, diagnosticsOf } from '../../state/run.ts';
import { openDialog } from '../../state/setup-dialogs.ts';
import { pickFiles } from '../files/pick.ts';
import { Button } from '../ui/Button.tsx';
import { Callout } from '../ui/display.tsx';
import { Menu } from '../ui/Menu.tsx';
import { Section } from '../ui/Section.tsx';
import { keepFocusNear } from '../ui/keep-focus.ts';
import { Chain } from './Chain.tsx';
import { Consequences, Details } from './Consequences.tsx';
import styles from './parameters.module.css';
import { Problems } from './Problems.tsx';
import { FurtherSettings, MainSettings } from './Settings.tsx';

function Actions({ form }: { form: Form }): ReactNode {
  const pin = useRun((state) => state.analysis?.pin);
  const allAuto = Object.keys(ALL_AUTO).every((name) => form.written[name] === undefined);
  return (
    <>
      {pin && pin.edits.length > 0 && (
        <Button
          size="sm"
          variant="ghost"
          icon={Pin}
          title="Write what was chosen into the script"
          ref={keepFocusNear}
          onClick={() => applyFix(app, pin)}
        >
          Pin
        </Button>
      )}
      <Menu
        label="Parameter actions"
        size="sm"
        align="end"
        items={[
          {
            label: 'Choose all for me',
            hint: 'The smallest secure parameters for this script',
            icon: Sparkles,
            disabled: allAuto,
            onSelect: () => changeSettings(app, ALL_AUTO),
          },
          'separator',
          {
            label: 'Download parameters…',
            icon: Download,
            disabled: !form.parameters,
            onSelect: () =>
              openDialog(app, { kind: 'download', what: { kind: 'parameters' }, name: 'parameters' }),
          },
          { label: 'Upload parameters…', icon: Upload, onSelect: () => pickFiles('parameters') },
        ]}
      />
    </>
  );
}

function FromFile({ form: { file, parameters, security } }: { form: Form }): ReactNode {
  const edit = parameters && (
    <Button size="sm" onClick={() => changeSettings(app, settingsFor(parameters, security))}>
      Edit them here
    </Button>
  );
  return (
    <Callout actions={edit}>
      The script takes its parameters from <span className="mono">{file}</span>.
    </Callout>
  );
}

function Advice(): ReactNode {
  const advice = useRun((state) => state.analysis?.advice);
  if (!advice) return null;
  return (
    <p className={styles.note}>
      {advice.message}{' '}
      <button
        type="button"
        className={styles.link}
        ref={keepFocusNear}
        onClick={() => applyFix(app, advice.fix)}
      >
        {advice.fix.title}
      </button>
    </p>
  );
}

export function ParametersPanel(): ReactNode {
  const script = useScript((state) => state.script);
  const analysis = useRun((state) => state.analysis);
  const diagnostics = useRun(diagnosticsOf);
  const form = useMemo(() => readForm(script, analysis), [script, analysis]);
  const [more, setMore] = useState(false);
  const headline = form.chosen.degree ?? form.chosen.coeff_modulus;

  return (
    <Section title="Parameters" actions={<Actions form={form} />}>
      {form.file !== null && <FromFile form={form} />}
      <div className={styles.rows}>
        <MainSettings form={form} />
        {!more && <FurtherSettings form={form} />}
      </div>
      <Chain form={form} />
      <Problems diagnostics={formDiagnostics(script, diagnostics)} />
      {headline && (
        <p className={styles.note}>
          <Sparkles aria-label="Chosen:" /> {headline.why}
        </p>
      )}
      <Advice />
      {form.parameters && <Consequences parameters={form.parameters} />}
      <button type="button" className={styles.more} aria-expanded={more} onClick={() => setMore(!more)}>
        <ChevronRight aria-hidden />
        Primes, reasons and more settings
      </button>
      {more && <Details form={form} shown={headline} />}
    </Section>
  );
}
