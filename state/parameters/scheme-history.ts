import { setSettings, type SettingChanges } from '../../compiler/syntax/setting-edits.ts';
import type { Script } from '../../compiler/syntax/tree.ts';
import { applyEdits } from '../../formats/common/diagnostic.ts';
import type { Scheme } from '../../formats/parameters/model.ts';
import { writtenSettings } from './form.ts';
import { type Analyse, scriptForScheme } from './scheme.ts';

/** What a change of scheme may take out of a script. */
const DROPPED = [
  'degree',
  'coeff_modulus',
  'plain_modulus',
  'integers',
  'scale',
  'precision',
  'resolution',
] as const;

/** Remembers the script as it was under each scheme, so that a look at another one and back loses nothing. */
export class SchemeHistory {
  private readonly left = new Map<Scheme, Script>();
  /** Those that only changes of scheme have followed, the latest last. */
  private unedited: { scheme: Scheme; script: Script }[] = [];
  private made: string | null = null;

  record(script: Script, scheme: Scheme, next: string): void {
    this.left.set(scheme, script);
    this.unedited = [...(script.text === this.made ? this.unedited : []), { scheme, script }];
    this.made = next;
  }

  async scriptFor(script: Script, from: Scheme, to: Scheme | null, analyse: Analyse): Promise<string> {
    const earlier = (script.text === this.made ? this.unedited : []).findLast((visit) =>
      to ? visit.scheme === to : writtenSettings(visit.script).scheme === undefined,
    );
    if (to && to !== from && !earlier)
      return scriptForScheme(script, from, to, analyse, this.lost(script, from, to));
    const base = earlier?.script ?? script;
    return applyEdits(base.text, setSettings(base, { scheme: to }));
  }

  /** The settings that the script had under that scheme, but for those that it has of its own by now. */
  private lost(script: Script, from: Scheme, to: Scheme): SettingChanges {
    const old = this.left.get(to);
    const then = old ? writtenSettings(old) : {};
    const now = writtenSettings(script);
    const crosses = (from === 'ckks') !== (to === 'ckks');
    const names = DROPPED.filter(
      (name) => then[name] && (!now[name] || (crosses && name === 'coeff_modulus')),
    );
    return Object.fromEntries(names.map((name) => [name, then[name]]));
  }
}
