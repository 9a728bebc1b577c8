import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { notifyError } from '../state/notices.ts';
import { startPersistence } from '../state/persistence.ts';

import { startTheme } from '../state/theme.ts';
import { followHash } from '../state/view.ts';
import { App } from './App.tsx';
import { handleShortcut } from './shortcuts.ts';
import { app } from '../state/app.ts';
import { followOfflineCopy } from '../state/offline.ts';

export async function start(): Promise<void> {
  startTheme(app);
  followHash(app, location.hash);
  addEventListener('hashchange', () => followHash(app, location.hash));
  addEventListener('keydown', handleShortcut);
  await startPersistence(app).catch((error: unknown) => notifyError(app, error));
  // The system's fonts will do where ours cannot be fetched.
  app.firstResult.then(() => import('./fonts.ts')).catch(() => null);
  // Where service workers are forbidden, the menu goes on saying that there is no offline copy.
  followOfflineCopy(app).catch(() => null);
  app.runner.start();
  createRoot(document.getElementById('root') ?? document.body).render(
    <StrictMode>
      <App />
    </StrictMode>,
  );
}
