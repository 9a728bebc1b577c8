import type { ReactNode } from 'react';
import { type Diagnostic, isError } from '../../formats/common/diagnostic.ts';
import { app } from '../../state/app.ts';
import { applyFix } from '../../state/run.ts';
import { Button } from '../ui/Button.tsx';
import { Callout } from '../ui/display.tsx';
import { keepFocusNear } from '../ui/keep-focus.ts';

export function Problems({ diagnostics }: { diagnostics: readonly Diagnostic[] }): ReactNode {
  return diagnostics.slice(0, 3).map((diagnostic, index) => (
    <Callout
      key={index}
      tone={isError(diagnostic) ? 'danger' : 'warning'}
      actions={
        diagnostic.fixes.length > 0 &&
        diagnostic.fixes.map((fix) => (
          <Button key={fix.title} size="sm" ref={keepFocusNear} onClick={() => applyFix(app, fix)}>
            {fix.title}
          </Button>
        ))
      }
    >
      {diagnostic.message}
    </Callout>
  ));
}
