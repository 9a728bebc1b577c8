import type { ComponentProps, ReactNode } from 'react';
import { app } from '../../state/app.ts';
import { notify } from '../../state/notices.ts';
import { changeSettings } from '../../state/parameters/actions.ts';
import type { TypedSettings } from '../../state/parameters/typed.ts';
import { DraftInput } from './DraftInput.tsx';

interface SettingInputProps extends Omit<ComponentProps<typeof DraftInput>, 'onCommit'> {
  read: (text: string) => TypedSettings;
}

/** Writes what is typed into the script, or says why it cannot. */
export function SettingInput({ read, ...rest }: SettingInputProps): ReactNode {
  function commit(text: string): boolean {
    const changes = read(text);
    if (typeof changes === 'string') notify(app, changes);
    else changeSettings(app, changes);
    return typeof changes !== 'string';
  }
  return <DraftInput onCommit={commit} {...rest} />;
}
