import { Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { filesFor } from '../../course/samples.ts';
import { app } from '../../state/app.ts';
import { notifyError } from '../../state/notices.ts';
import { navigate, showSee } from '../../state/view.ts';
import { openAsWorkspace } from '../../state/workspaces.ts';
import cards from '../lessons/cards.module.css';
import { Listing } from '../lessons/Listing.tsx';
import { Button } from '../ui/Button.tsx';
import { CopyButton } from '../ui/CopyButton.tsx';

const LANGUAGES: Readonly<Record<string, string>> = {
  he: 'Script',
  sh: 'Shell',
  python: 'Python',
  js: 'JavaScript',
  ts: 'TypeScript',
  json: 'JSON',
  markdown: 'Markdown',
};

async function runInSandbox(name: string, text: string): Promise<void> {
  await openAsWorkspace(app, { name, text, files: await filesFor([text]) });
  showSee(app, 'result');
  navigate(app, 'sandbox');
  await app.runner.run();
}

interface CodeBlockProps {
  language: string;
  text: string;
  /** What a workspace that is opened from it is called. */
  name: string;
}

export function CodeBlock({ language, text, name }: CodeBlockProps): ReactNode {
  const isScript = language === 'he';
  const run = (): void => void runInSandbox(name, text).catch((error: unknown) => notifyError(app, error));
  return (
    <div className={cards.card}>
      <div className={cards.bar}>
        <span>{LANGUAGES[language]}</span>
        <CopyButton size="sm" variant="ghost" text={text} />
        {isScript && (
          <Button size="sm" variant="primary" icon={Play} onClick={run}>
            Run in the sandbox
          </Button>
        )}
      </div>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- the keyboard scrolls it */}
      {isScript ? <Listing text={text} /> : <pre tabIndex={0}>{text}</pre>}
    </div>
  );
}
