import { type KeyboardEvent, type ReactNode, useEffect, useId, useRef, useState } from 'react';
import { searchTemplates, type Template } from '../../../editing/edits/steps-templates.ts';
import type { Scheme } from '../../../formats/parameters/model.ts';
import { Badge } from '../../ui/display.tsx';
import { TextInput } from '../../ui/fields.tsx';
import styles from './StepDialog.module.css';

interface PaletteProps {
  chosen: Template;
  scheme: Scheme | null;
  /** `final` where the user has picked it, and is not merely passing over it. */
  onChoose: (template: Template, final: boolean) => void;
}

export function schemesText({ schemes }: Template): string {
  return schemes.map((scheme) => scheme.toUpperCase()).join(', ');
}

/** Every call and function. The search field keeps the focus, and the arrow keys move through the list. */
export function Palette({ chosen, scheme, onChoose }: PaletteProps): ReactNode {
  const id = useId();
  const [query, setQuery] = useState('');
  const current = useRef<HTMLDivElement>(null);
  const found = searchTemplates(query);
  const groups = [...Map.groupBy(found, (template) => (query.trim() ? 'Matches' : template.group))];
  const place = found.indexOf(chosen);
  useEffect(() => {
    current.current?.scrollIntoView({ block: 'nearest' });
  }, [chosen]);

  function search(next: string): void {
    setQuery(next);
    const [best] = searchTemplates(next);
    if (best && next.trim()) onChoose(best, false);
  }

  function handleKey(event: KeyboardEvent): void {
    const move = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
    if (move === undefined) return;
    event.preventDefault();
    const next = found[place + move];
    if (next) onChoose(next, move === 0);
  }

  return (
    <div className={styles.palette}>
      <TextInput
        role="combobox"
        aria-label="Search the steps"
        aria-expanded
        aria-controls={id}
        aria-activedescendant={place < 0 ? undefined : `${id}-${place}`}
        placeholder="Search: multiply, rotate, sum…"
        value={query}
        onChange={(event) => search(event.target.value)}
        onKeyDown={handleKey}
      />
      {found.length === 0 && <p className={styles.none}>No step matches “{query}”.</p>}
      <div id={id} role="listbox" aria-label="Kinds of step" className={styles.options}>
        {groups.map(([group, members]) => (
          <div key={group} role="group" aria-label={group}>
            <div aria-hidden className={styles.group}>
              {group}
            </div>
            {members.map((template) => (
              // oxlint-disable-next-line jsx-a11y/click-events-have-key-events, jsx-a11y/interactive-supports-focus -- the search field has the keys
              <div
                key={template.id}
                ref={template === chosen ? current : null}
                id={`${id}-${found.indexOf(template)}`}
                role="option"
                aria-label={template.title}
                aria-describedby={`${id}-help-${template.id}`}
                aria-selected={template === chosen}
                className={styles.option}
                onClick={() => onChoose(template, true)}
              >
                <code>{template.title}</code>
                {scheme && !template.schemes.includes(scheme) && <Badge>{schemesText(template)}</Badge>}
                <small id={`${id}-help-${template.id}`}>{template.help}</small>
              </div>
            ))}
          </div>
        ))}
      </div>
    </div>
  );
}
