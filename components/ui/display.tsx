import {
  Binary,
  CircleAlert,
  CircleCheck,
  Hash,
  Info,
  KeyRound,
  LoaderCircle,
  Lock,
  type LucideIcon,
  TriangleAlert,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { ValueKind } from '../../formats/parameters/model.ts';
import styles from './display.module.css';

export type Kind = ValueKind | 'secret';
export type Tone = 'neutral' | 'accent' | 'ok' | 'warning' | 'danger' | Kind;

/** Each kind has a shape as well as a colour. */
export const KIND_ICONS: Readonly<Record<Kind, LucideIcon>> = {
  cleartext: Hash,
  plaintext: Binary,
  ciphertext: Lock,
  secret: KeyRound,
};

const TONE_ICONS: Partial<Record<Tone, LucideIcon>> = {
  ...KIND_ICONS,
  ok: CircleCheck,
  warning: TriangleAlert,
  danger: CircleAlert,
};

export function Badge({
  tone = 'neutral',
  icon: Icon,
  children,
}: {
  tone?: Tone;
  icon?: LucideIcon;
  children: ReactNode;
}): ReactNode {
  return (
    <span data-tone={tone} className={styles.badge}>
      {Icon && <Icon aria-hidden />}
      {children}
    </span>
  );
}

export function KindBadge({ kind, children = kind }: { kind: Kind; children?: ReactNode }): ReactNode {
  return (
    <Badge tone={kind} icon={KIND_ICONS[kind]}>
      {children}
    </Badge>
  );
}

interface CalloutProps {
  tone?: Tone;
  actions?: ReactNode;
  role?: 'alert' | 'status';
  children: ReactNode;
}

export function Callout({ tone = 'neutral', actions, role, children }: CalloutProps): ReactNode {
  const Icon = TONE_ICONS[tone] ?? Info;
  return (
    <div data-tone={tone} role={role} className={styles.callout}>
      <Icon aria-hidden />
      <div className={styles.calloutBody}>
        <div>{children}</div>
        {actions && <div className={styles.actions}>{actions}</div>}
      </div>
    </div>
  );
}

interface MeterProps {
  label: string;
  value: number;
  max: number;
  tone?: Tone;
  /** A meter shows an amount, a progress bar shows work. */
  role?: 'meter' | 'progressbar';
}

export function Meter({ label, value, max, tone = 'accent', role = 'meter' }: MeterProps): ReactNode {
  const shown = Math.max(0, Math.min(value, max));
  return (
    <span
      role={role}
      aria-label={label}
      aria-valuemin={0}
      aria-valuemax={max}
      aria-valuenow={shown}
      data-tone={tone}
      className={styles.meter}
    >
      <span style={{ width: `${max > 0 ? (100 * shown) / max : 0}%` }} />
    </span>
  );
}

export function Spinner(): ReactNode {
  return (
    <span aria-hidden className={styles.spinner}>
      <LoaderCircle />
    </span>
  );
}

export function Loading({ children = 'Loading…' }: { children?: ReactNode }): ReactNode {
  return (
    <p role="status" className={styles.loading}>
      <Spinner /> {children}
    </p>
  );
}

interface EmptyProps {
  icon?: LucideIcon;
  title: string;
  actions?: ReactNode;
  children?: ReactNode;
}

export function Empty({ icon: Icon, title, actions, children }: EmptyProps): ReactNode {
  return (
    <div className={styles.empty}>
      {Icon && <Icon aria-hidden />}
      <strong>{title}</strong>
      {children && <p>{children}</p>}
      {actions && <div className={styles.actions}>{actions}</div>}
    </div>
  );
}

/** Named figures, side by side. Those that are null are left out. */
export function Facts({
  facts,
}: {
  facts: readonly (readonly [name: ReactNode, value: ReactNode])[];
}): ReactNode {
  return (
    <dl className={styles.facts}>
      {facts.map(
        ([name, value], index) =>
          value !== null && (
            <div key={index}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}
