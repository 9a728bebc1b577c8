import { Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { app, useView } from '../../state/app.ts';
import { navigate, type Route, routeHash, ROUTES } from '../../state/view.ts';
import { ExamplesMenu } from '../examples/ExamplesMenu.tsx';
import { Boundary } from '../ui/Boundary.tsx';
import { Button } from '../ui/Button.tsx';
import { Menu } from '../ui/Menu.tsx';
import { WorkspaceBar } from '../workspaces/WorkspaceBar.tsx';
import styles from './Header.module.css';
import { MoreMenu } from './MoreMenu.tsx';

const TITLES: Readonly<Record<Route, string>> = {
  sandbox: 'Sandbox',
  lessons: 'Lessons',
  parties: 'Two parties',
  benchmark: 'Benchmark',
  manual: 'Manual',
  digit: 'Digit',
};

function Logo(): ReactNode {
  return (
    <svg viewBox="9 9 46 46" aria-hidden>
      <circle cx="32" cy="32" r="19" fill="none" stroke="var(--accent)" strokeWidth="6" />
      <path d="M32 22a6 6 0 0 0-2.7 11.4L27 42h10l-2.3-8.6A6 6 0 0 0 32 22z" fill="currentColor" />
    </svg>
  );
}

export function Header(): ReactNode {
  const route = useView((view) => view.route);
  return (
    <header className={styles.header}>
      <span className={styles.brand}>
        <Logo />
        Ringside
      </span>
      <nav aria-label="Pages" className={styles.pages}>
        {ROUTES.map((page) => (
          <a key={page} href={routeHash(page)} aria-current={page === route ? 'page' : undefined}>
            {TITLES[page]}
          </a>
        ))}
        <Menu
          label="Pages"
          className={styles.pageMenu}
          items={ROUTES.map((page) => ({
            label: TITLES[page],
            checked: page === route,
            onSelect: () => navigate(app, page),
          }))}
        >
          {TITLES[route]}
        </Menu>
      </nav>
      <div className={styles.workspace}>
        <Boundary name="Examples" fallback={null}>
          <ExamplesMenu />
        </Boundary>
        <Boundary name="Workspaces" fallback={null}>
          <WorkspaceBar />
        </Boundary>
      </div>
      <div className={styles.end}>
        <MoreMenu />
        {(route === 'sandbox' || route === 'lessons') && (
          <Button
            variant="primary"
            icon={Play}
            aria-keyshortcuts="Control+Enter"
            onClick={() => void app.runner.run()}
          >
            Run
          </Button>
        )}
      </div>
    </header>
  );
}
