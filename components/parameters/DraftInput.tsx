import { type ComponentProps, type ReactNode, useState } from 'react';
import { TextInput } from '../ui/fields.tsx';

interface DraftInputProps extends Omit<ComponentProps<'input'>, 'value' | 'onChange'> {
  value: string;
  /** Gives false where the text cannot be used. It then stays in the field, marked, until it is mended. */
  onCommit: (text: string) => boolean;
}

/** Takes effect on Enter or on leaving the field: half a number would start a run under other parameters. */
export function DraftInput({ value, onCommit, onKeyDown, ...rest }: DraftInputProps): ReactNode {
  const [draft, setDraft] = useState<{ of: string; text: string; refused?: boolean } | null>(null);
  const current = draft?.of === value ? draft : null;

  function commit(): void {
    if (current && !current.refused)
      setDraft(
        current.text === value || onCommit(current.text.trim()) ? null : { ...current, refused: true },
      );
  }

  return (
    <TextInput
      value={current?.text ?? value}
      aria-invalid={current?.refused}
      onChange={(event) => setDraft({ of: value, text: event.target.value })}
      onBlur={commit}
      onKeyDown={(event) => {
        if (event.key === 'Enter') commit();
        if (event.key === 'Escape') setDraft(null);
        onKeyDown?.(event);
      }}
      {...rest}
    />
  );
}
