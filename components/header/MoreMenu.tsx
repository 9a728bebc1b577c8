import { CircleHelp, Download, Monitor, Moon, Presentation, Scale, Settings2, Sun } from 'lucide-react';
import { lazy, type ReactNode, useState } from 'react';
import { app, useView } from '../../state/app.ts';
import { notify } from '../../state/notices.ts';
import { chooseTheme } from '../../state/theme.ts';
import { setLarge } from '../../state/view.ts';
import { Boundary } from '../ui/Boundary.tsx';
import { download } from '../ui/download.ts';
import { Menu, type MenuEntry } from '../ui/Menu.tsx';

const HelpDialog = lazy(async () => ({ default: (await import('./HelpDialog.tsx')).HelpDialog }));

const THEMES = [
  { choice: 'system', label: 'As the system', icon: Monitor },
  { choice: 'light', label: 'Light', icon: Sun },
  { choice: 'dark', label: 'Dark', icon: Moon },
] as const;

function follow(link: Partial<HTMLAnchorElement>): void {
  Object.assign(document.createElement('a'), link).click();
}

/** A link to it would fail without a word. */
async function downloadOneFile(): Promise<void> {
  notify(app, 'Fetching ringside.html…');
  const file = await fetch('./ringside.html')
    .then((response) => (response.ok ? response.blob() : null))
    .catch(() => null);
  if (file) download('ringside.html', file, 'text/html');
  else
    notify(
      app,
      'ringside.html could not be fetched. It is no part of the offline copy, so try again when the site can be reached.',
      { tone: 'danger' },
    );
}

export function MoreMenu(): ReactNode {
  const [helping, setHelping] = useState(false);

  function entries(): MenuEntry[] {
    const { themeChoice, large, worksOffline } = useView.getState();
    const served = location.protocol !== 'file:';
    return [
      { heading: 'Look' },
      ...THEMES.map(({ choice, label, icon }) => ({
        label,
        icon,
        checked: choice === themeChoice,
        onSelect: () => chooseTheme(app, choice),
      })),
      {
        label: large ? 'Normal type' : 'Large type, for a projector',
        icon: Presentation,
        onSelect: () => setLarge(app, !large),
      },
      'separator',
      { label: 'Help and shortcuts', icon: CircleHelp, onSelect: () => setHelping(true) },
      served && { heading: worksOffline ? 'The offline copy is ready' : 'No offline copy in this browser' },
      served && {
        label: 'Download Ringside as one file',
        hint: 'It runs from a USB stick, with no network.',
        icon: Download,
        onSelect: () => void downloadOneFile(),
      },
      served && {
        label: 'Licences',
        icon: Scale,
        onSelect: () => follow({ href: './licenses.txt', target: '_blank' }),
      },
    ];
  }

  return (
    <>
      <Menu label="Look and help" icon={Settings2} align="end" items={entries} />
      {helping && (
        <Boundary name="Help" fallback={null}>
          <HelpDialog onClose={() => setHelping(false)} />
        </Boundary>
      )}
    </>
  );
}
