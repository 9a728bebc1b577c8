import { FlaskConical } from 'lucide-react';
import type { ReactNode } from 'react';
import { app } from '../../state/app.ts';
import { type Example, EXAMPLES } from '../../state/course/example-list.ts';
import { notifyError } from '../../state/notices.ts';
import { navigate } from '../../state/view.ts';
import { Menu } from '../ui/Menu.tsx';
import styles from './ExamplesMenu.module.css';

function open(example: Example): void {
  if (example.route) return navigate(app, example.route);
  import('../../state/course/examples.ts')
    .then(({ openExample }) => openExample(app, example))
    .catch((error: unknown) => notifyError(app, error));
}

const ITEMS = EXAMPLES.map((example) => ({
  label: example.title,
  hint: example.hint,
  onSelect: () => open(example),
}));

export function ExamplesMenu(): ReactNode {
  return (
    <Menu label="Examples" aria-label="Examples" icon={FlaskConical} items={ITEMS} className={styles.menu}>
      <span>Examples</span>
    </Menu>
  );
}
