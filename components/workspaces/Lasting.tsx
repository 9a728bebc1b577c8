import { type ReactNode, useState } from 'react';
import { app, useWorkspaces } from '../../state/app.ts';
import { askToLast, canAskToLast } from '../../state/lasting.ts';
import { Button } from '../ui/Button.tsx';
import { Callout } from '../ui/display.tsx';

/** Whether the browser may clear what is stored. */
export function Lasting(): ReactNode {
  const lasting = useWorkspaces((state) => state.lasting);
  const [refused, setRefused] = useState(false);
  if (lasting)
    return <Callout tone="ok">This browser keeps your workspaces until you clear its site data.</Callout>;
  const ask = (
    <Button size="sm" onClick={() => void askToLast(app).then((granted) => setRefused(!granted))}>
      Ask it to keep them
    </Button>
  );
  return (
    <Callout tone="warning" actions={canAskToLast() && !refused && ask}>
      This browser may clear your workspaces and keys: when its disk is full or, in Safari, after seven days
      without a visit. Use Save for work that must last.
      <span role="status">
        {refused && ' The browser was asked, and said no. Installing the page as an app can change that.'}
      </span>
    </Callout>
  );
}
