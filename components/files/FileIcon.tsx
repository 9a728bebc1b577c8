import {
  CircleAlert,
  File,
  FileArchive,
  FileCode,
  Image,
  KeyRound,
  Layers,
  type LucideIcon,
  SlidersHorizontal,
  Table,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { Look } from '../../workers/files/findings.ts';
import { KIND_ICONS, type Tone } from '../ui/display.tsx';

const LOOKS: Readonly<Record<Look, [LucideIcon, Tone]>> = {
  parameters: [SlidersHorizontal, 'neutral'],
  secret: [KIND_ICONS.secret, 'secret'],
  key: [KeyRound, 'neutral'],
  plaintext: [KIND_ICONS.plaintext, 'plaintext'],
  ciphertext: [KIND_ICONS.ciphertext, 'ciphertext'],
  table: [Table, 'cleartext'],
  image: [Image, 'cleartext'],
  model: [Layers, 'cleartext'],
  script: [FileCode, 'neutral'],
  archive: [FileArchive, 'neutral'],
  other: [File, 'neutral'],
  bad: [CircleAlert, 'danger'],
};

export function FileIcon({ look }: { look: Look }): ReactNode {
  const [Icon, tone] = LOOKS[look];
  return <Icon aria-hidden data-tone={tone} style={{ color: 'var(--tone)' }} />;
}
