import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatCount } from '../../formats/common/words.ts';
import { IconButton } from '../ui/Button.tsx';
import styles from './packing.module.css';

export function TilePicker({
  tile,
  tiles,
  onTile,
}: {
  tile: number;
  tiles: number;
  onTile: (tile: number) => void;
}): ReactNode {
  if (tiles < 2) return null;
  return (
    <span className={styles.picker}>
      <IconButton
        size="sm"
        icon={ChevronLeft}
        label="Previous ciphertext"
        onClick={() => onTile((tile + tiles - 1) % tiles)}
      />
      <span role="status">
        ciphertext {formatCount(tile + 1)} of {formatCount(tiles)}
      </span>
      <IconButton
        size="sm"
        icon={ChevronRight}
        label="Next ciphertext"
        onClick={() => onTile((tile + 1) % tiles)}
      />
    </span>
  );
}
