import { useFileFacts, useFiles } from '../../state/app.ts';

export function useSecretFiles(): string[] {
  const facts = useFileFacts((state) => state.facts);
  const files = useFiles((state) => state.files);
  return [...files].filter(([, bytes]) => facts.get(bytes)?.secret).map(([name]) => name);
}
